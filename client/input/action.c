#include "client/input/action.h"

const struct action_info actions[ACTION_COUNT] = {
    [ACTION_FASTER] = {"faster", "up", "Faster"},
    [ACTION_SLOWER] = {"slower", "down", "Slower, astern"},
    [ACTION_STOP] = {"stop", "x", "All stop"},
    [ACTION_LEFT] = {"left", "left", "Turn left"},
    [ACTION_RIGHT] = {"right", "right", "Turn right"},
    [ACTION_HARD_LEFT] = {"hard_left", "shift-left", "Hard left, by 45"},
    [ACTION_HARD_RIGHT] = {"hard_right", "shift-right", "Hard right, by 45"},
    [ACTION_FIRE] = {"fire", "space", "Fire, or mark"},
    [ACTION_SELECT_FIRST] = {"select_fore", "q", "Fore tube, gun"},
    [ACTION_SELECT_SECOND] = {"select_aft", "a", "Aft tube, MG"},
    [ACTION_LOAD_1] = {"load_1", "1", "Load weapon 1"},
    [ACTION_LOAD_2] = {"load_2", "2", "Load weapon 2"},
    [ACTION_LOAD_3] = {"load_3", "3", "Load weapon 3"},
    [ACTION_LOAD_4] = {"load_4", "4", "Load weapon 4"},
    [ACTION_SEAT_1] = {"seat_1", "5", "To seat 1"},
    [ACTION_SEAT_2] = {"seat_2", "6", "To seat 2"},
    [ACTION_SEAT_3] = {"seat_3", "7", "To seat 3"},
    [ACTION_SEAT_4] = {"seat_4", "8", "To seat 4"},
    [ACTION_SCOREBOARD] = {"scoreboard", "tab", "Scoreboard"},
};
