/* The bottom line of a match, which teaches the controls one at a time as they become useful. */
#include "base/text.h"
#include "client/ui/screens/screens.h"

struct keys {
    enum action actions[6];
};

#define KEYS(...) ((struct keys){{__VA_ARGS__}})

static bool knows(const struct app *app, enum action first, enum action last)
{
    return (app->actions_learnt & ((2U << last) - (1U << first))) != 0;
}

/* Each % in the words stands for the next action's key. */
static bool tip(const struct app *app, char line[TIP_SIZE], const char *words, struct keys keys)
{
    char label[KEY_NAME_SIZE];
    const char *mark;
    line[0] = '\0';
    for (int i = 0; i < COUNT_OF(keys.actions) && (mark = strchr(words, '%')) != NULL;
         i++, words = mark + 1) {
        text_append(line, TIP_SIZE, "%.*s" TIP_KEY_MARK "%s" TIP_KEY_MARK, (int)(mark - words),
                    words, key_label(label, sizeof label, app->options.keys[keys.actions[i]]));
    }
    text_append(line, TIP_SIZE, "%s", words);
    return true;
}

static bool teach(const struct app *app, char line[TIP_SIZE], const struct scene *scene)
{
    const struct vehicle *vehicle = scene->own->vehicle;
    const struct seat_design *seat = &scene->own->preset->seats[scene->seat];
    const struct mount *mount =
        &vehicle->mounts[seat->mounts[vehicle->seats[scene->seat].selected]];

    if (scene->world->phase == PHASE_FREEZE && !knows(app, ACTION_FIRE, ACTION_FIRE)) {
        return tip(app, line, "Steer with % % % %, load with %, fire with %. Avoid land!",
                   KEYS(ACTION_FASTER, ACTION_SLOWER, ACTION_LEFT, ACTION_RIGHT, ACTION_LOAD_1,
                        ACTION_FIRE));
    }
    if (mount->weapon == WEAPON_NONE && !knows(app, ACTION_LOAD_1, ACTION_LOAD_4)) {
        return tip(app, line, "Your tubes are empty. Press % to load a torpedo.",
                   KEYS(ACTION_LOAD_1));
    }
    if (vehicle->motion.speed_goal == 0 && !knows(app, ACTION_FASTER, ACTION_FASTER)) {
        return tip(app, line,
                   "Press % to get under way, and % to slow down. Your speed then holds.",
                   KEYS(ACTION_FASTER, ACTION_SLOWER));
    }
    if (!knows(app, ACTION_LEFT, ACTION_HARD_RIGHT)) {
        return tip(app, line, "Tap or hold % and % to turn. Land sinks you.",
                   KEYS(ACTION_LEFT, ACTION_RIGHT));
    }
    if (mount_is_ready(mount, scene->world->tick) && !knows(app, ACTION_FIRE, ACTION_FIRE)) {
        return tip(app, line, "Loaded. Put the dotted line ahead of an enemy and press %.",
                   KEYS(ACTION_FIRE));
    }
    if (mount->weapon == WEAPON_NONE && scene->world->phase != PHASE_FREEZE) {
        return tip(app, line, "This tube is empty: % loads a torpedo, % one that homes.",
                   KEYS(ACTION_LOAD_1, ACTION_LOAD_2));
    }
    return false;
}

static bool teach_seat(const struct app *app, char line[TIP_SIZE], const struct scene *scene)
{
    const struct seat_design *seat = &scene->own->preset->seats[scene->seat];
    if (seat->drives && !knows(app, ACTION_FASTER, ACTION_FASTER)) {
        return tip(app, line,
                   "You steer: % and % set the speed, % and % turn. % and % change seats.",
                   KEYS(ACTION_FASTER, ACTION_SLOWER, ACTION_LEFT, ACTION_RIGHT, ACTION_SEAT_1,
                        ACTION_SEAT_2));
    }
    if (seat->traverse > 0 && !knows(app, ACTION_FIRE, ACTION_FIRE)) {
        return tip(app, line, "% and % turn your turret, and % fires. Armour is thin behind.",
                   KEYS(ACTION_LEFT, ACTION_RIGHT, ACTION_FIRE));
    }
    if (seat->mount_count > 0 && seat->traverse == 0 && !knows(app, ACTION_FIRE, ACTION_FIRE)) {
        return tip(app, line, "The tubes are yours: % loads, and % fires.",
                   KEYS(ACTION_LOAD_1, ACTION_FIRE));
    }
    return seat->marks && seat->mount_count == 0 &&
           tip(app, line, "You see farthest, and your crew sees what you do. % marks an enemy.",
               KEYS(ACTION_FIRE));
}

bool tips_compose(const struct app *app, char line[TIP_SIZE])
{
    const struct scene *scene = &app->match.scene;
    if (scene->world == NULL) {
        return false;
    }
    if (scene->own == NULL) {
        return tip(app, line, "You are watching, and will take a bot's place in the next round.",
                   KEYS(0));
    }
    if (scene->own->vehicle->state != VEHICLE_ALIVE) {
        return tip(app, line, "You are out until the next round. % shows the scores.",
                   KEYS(ACTION_SCOREBOARD));
    }
    bool is_classic =
        scene->own->preset->seat_count == 1 && scene->own->preset->theatre == THEATRE_SEA;
    return app->options.tips &&
           (is_classic ? teach(app, line, scene) : teach_seat(app, line, scene));
}
