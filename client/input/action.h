/* What a player can do in a match, as one table: the name of each action in the settings file, its
 * default key, and its line in the help. Keys are known by name, such as "up", "space" or "q". */
#pragma once

enum action {
    ACTION_FASTER,
    ACTION_SLOWER,
    ACTION_STOP,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_HARD_LEFT,
    ACTION_HARD_RIGHT,
    ACTION_FIRE,
    ACTION_SELECT_FIRST,
    ACTION_SELECT_SECOND,
    ACTION_LOAD_1,
    ACTION_LOAD_2,
    ACTION_LOAD_3,
    ACTION_LOAD_4,
    ACTION_SEAT_1,
    ACTION_SEAT_2,
    ACTION_SEAT_3,
    ACTION_SEAT_4,
    ACTION_SCOREBOARD,
    ACTION_TURRET_LEFT,
    ACTION_TURRET_RIGHT,
    ACTION_TURRET_AHEAD,
    ACTION_ZOOM,
    ACTION_COUNT,
    FIRST_RELEASE_ACTIONS = ACTION_TURRET_LEFT,
    ACTION_NONE = ACTION_COUNT,
};

enum {
    KEY_NAME_SIZE = 24
};

struct action_info {
    const char *id;
    const char *default_key;
    const char *help;
};

extern const struct action_info actions[ACTION_COUNT];
