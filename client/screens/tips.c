#include "client/screens/tips.h"

#include "base/text.h"
#include "room/sim/mode.h"
#include "room/sim/station.h"

struct keys {
    enum action actions[6];
};

#define KEYS(...) ((struct keys){{__VA_ARGS__}})

static enum role role_of_seat(const struct preset *preset, int seat)
{
    const struct seat_design *design = &preset->seats[seat];
    if (preset->seat_count == 1 && preset->theatre == THEATRE_SEA) {
        return ROLE_SKIPPER;
    }
    if (design->drives) {
        return ROLE_DRIVER;
    }
    if (design->mount_count == 0 || (design->marks && design->traverse == 0)) {
        return ROLE_LOOKOUT;
    }
    return design->traverse > 0 ? ROLE_GUNNER : ROLE_TUBES;
}

/* The player must have a seat. */
static enum role role_of(const struct prediction *prediction)
{
    int seat;
    const struct vehicle *own = prediction_own_vehicle(prediction, &seat);
    const struct preset *preset = arena_preset(&prediction->arena, own);
    if (cursor_is_in_use(prediction)) {
        return ROLE_COMMANDER;
    }
    return station_worked_from(preset, own, seat) != seat ? ROLE_TANKER
                                                          : role_of_seat(preset, seat);
}

void tips_note_action(struct app *app, enum action action)
{
    const struct prediction *prediction = &app->client->play->prediction;
    if (prediction_own_vehicle(prediction, NULL) != NULL) {
        app->tips.actions_learnt[role_of(prediction)] |= 1U << action;
    }
}

void tips_note_goal(struct app *app)
{
    const struct play *play = app->client->play;
    const struct scene *scene = &app->match.scene;
    const struct score_line *score = &play->players[play->prediction.player].entry.score;
    bool is_met = scene->zone_count > 0
                      ? scene->own_zone >= 0 && scene->zones[scene->own_zone].is_held &&
                            scene->zones[scene->own_zone].leaning == ALLEGIANCE_ALLY
                      : score->frags + score->wins > 0;
    if (is_met) {
        app->tips.goals_met |= 1U << play->settings.mode % MODE_COUNT;
    }
}

static bool knows(const struct app *app, enum action first, enum action last)
{
    unsigned learnt = app->tips.actions_learnt[role_of(&app->client->play->prediction)];
    return (learnt & ((2U << last) - (1U << first))) != 0;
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

static const struct mount *selected_mount(const struct scene *scene)
{
    const struct vehicle *vehicle = scene->own->vehicle;
    const struct seat_design *seat = &scene->own->preset->seats[scene->station];
    return &vehicle->mounts[seat->mounts[vehicle->seats[scene->station].selected]];
}

static bool teach_loading(const struct app *app, char line[TIP_SIZE], const struct scene *scene)
{
    const struct mount *mount = selected_mount(scene);
    if (mount->weapon == WEAPON_NONE && !knows(app, ACTION_LOAD_1, ACTION_LOAD_4)) {
        return tip(app, line, "Your tubes are empty. Press % to load a torpedo.",
                   KEYS(ACTION_LOAD_1));
    }
    return mount_is_ready(mount, scene->world->tick) && !knows(app, ACTION_FIRE, ACTION_FIRE) &&
           tip(app, line, "Loaded. Put the dotted line ahead of an enemy and press %.",
               KEYS(ACTION_FIRE));
}

static bool teach_reloading(const struct app *app, char line[TIP_SIZE], const struct scene *scene)
{
    return selected_mount(scene)->weapon == WEAPON_NONE && scene->world->phase != PHASE_FREEZE &&
           tip(app, line, "This tube is empty: % loads a torpedo, % one that homes.",
               KEYS(ACTION_LOAD_1, ACTION_LOAD_2));
}

static bool teach_steering(const struct app *app, char line[TIP_SIZE], const struct scene *scene)
{
    if (scene->own->vehicle->motion.speed_goal == 0 && !knows(app, ACTION_FASTER, ACTION_FASTER)) {
        return tip(app, line,
                   "Press % to get under way, and % to slow down. Your speed then holds.",
                   KEYS(ACTION_FASTER, ACTION_SLOWER));
    }
    return !knows(app, ACTION_LEFT, ACTION_HARD_RIGHT) &&
           tip(app, line,
               scene->terrain->land == NULL
                   ? "Tap or hold % and % to turn. Land sinks you."
                   : "Tap or hold % and % to turn. Keep your thick front to the enemy.",
               KEYS(ACTION_LEFT, ACTION_RIGHT));
}

static bool teach_goal(const struct app *app, char line[TIP_SIZE])
{
    int mode = app->client->play->settings.mode % MODE_COUNT;
    return (app->tips.goals_met & 1U << mode) == 0 && tip(app, line, mode_get(mode)->goal, KEYS(0));
}

static bool teach_aft(const struct app *app, char line[TIP_SIZE], const struct scene *scene)
{
    const struct preset *preset = scene->own->preset;
    return preset->mount_count > 1 && preset->mounts[1].reloads &&
           knows(app, ACTION_FIRE, ACTION_FIRE) &&
           !knows(app, ACTION_SELECT_SECOND, ACTION_SELECT_SECOND) &&
           tip(app, line,
               "Chased? % selects the aft tube, which drops things. % selects the fore again.",
               KEYS(ACTION_SELECT_SECOND, ACTION_SELECT_FIRST));
}

/* Orders are dropped during the countdown, so its tip must not ask for one yet. */
static bool teach_skipper(const struct app *app, char line[TIP_SIZE], const struct scene *scene)
{
    if (scene->world->phase == PHASE_FREEZE) {
        return !knows(app, ACTION_FIRE, ACTION_FIRE) &&
               tip(app, line, "After the countdown: % % % % steer, % loads, % fires.",
                   KEYS(ACTION_FASTER, ACTION_SLOWER, ACTION_LEFT, ACTION_RIGHT, ACTION_LOAD_1,
                        ACTION_FIRE));
    }
    if (scene->seconds_to_land >= 0 && !knows(app, ACTION_STOP, ACTION_HARD_RIGHT)) {
        return tip(app, line, "Land sinks you! Hold % or % to turn away, or press % to stop.",
                   KEYS(ACTION_LEFT, ACTION_RIGHT, ACTION_STOP));
    }

    /* A tube that is loaded from the start can wait until the vessel moves. */
    bool loads_itself = scene->own->preset->mounts[0].reloads;
    return (loads_itself && teach_steering(app, line, scene)) || teach_loading(app, line, scene) ||
           teach_steering(app, line, scene) || teach_reloading(app, line, scene) ||
           teach_goal(app, line) || teach_aft(app, line, scene);
}

static bool sees_enemy(const struct scene *scene)
{
    for (int i = 0; i < scene->world->vehicle_count; i++) {
        if (scene->vehicles[i].allegiance == ALLEGIANCE_ENEMY &&
            scene->vehicles[i].vehicle->state == VEHICLE_ALIVE) {
            return true;
        }
    }
    return false;
}

static bool teach_backing(const struct app *app, char line[TIP_SIZE], const struct scene *scene)
{
    const struct motion *motion = &scene->own->vehicle->motion;
    struct circle ahead = {point_add(motion->at, point_along(motion->heading, 2 * UNIT)),
                           scene->own->preset->bounding_radius};
    return motion->speed_goal > 0 && motion->speed < motion->speed_goal / 2 &&
           !knows(app, ACTION_SLOWER, ACTION_SLOWER) && terrain_touches(scene->terrain, ahead) &&
           tip(app, line, "Something is in your way. Turn with % or %, or hold % to back off.",
               KEYS(ACTION_LEFT, ACTION_RIGHT, ACTION_SLOWER));
}

static bool teach_tanker(const struct app *app, char line[TIP_SIZE], const struct scene *scene)
{
    if (teach_steering(app, line, scene) || teach_backing(app, line, scene)) {
        return true;
    }
    if (sees_enemy(scene) && !knows(app, ACTION_FIRE, ACTION_FIRE)) {
        return tip(app, line, "An enemy! Point your barrel near it and press %, or hold it.",
                   KEYS(ACTION_FIRE));
    }
    if (teach_goal(app, line)) {
        return true;
    }
    if (!knows(app, ACTION_TURRET_LEFT, ACTION_TURRET_AHEAD) && !app->match.follows_mouse) {
        return tip(app, line,
                   "% and % turn your turret, and % points it ahead. A click aims it too.",
                   KEYS(ACTION_TURRET_LEFT, ACTION_TURRET_RIGHT, ACTION_TURRET_AHEAD));
    }
    return !knows(app, ACTION_ZOOM, ACTION_ZOOM) &&
           tip(app, line, "% zooms out, and in again.", KEYS(ACTION_ZOOM));
}

static bool teach_driver(const struct app *app, char line[TIP_SIZE], const struct scene *scene)
{
    return teach_steering(app, line, scene) || (scene->zone_count > 0 && teach_goal(app, line));
}

static bool teach_commander(const struct app *app, char line[TIP_SIZE], const struct scene *scene)
{
    if (!knows(app, ACTION_FASTER, ACTION_SLOWER) && !knows(app, ACTION_LEFT, ACTION_HARD_RIGHT) &&
        !app->match.follows_mouse) {
        return tip(app, line, "You command. % % % % move your cursor over the map.",
                   KEYS(ACTION_FASTER, ACTION_SLOWER, ACTION_LEFT, ACTION_RIGHT));
    }
    if (sees_enemy(scene) && !knows(app, ACTION_FIRE, ACTION_FIRE)) {
        return tip(app, line,
                   "% marks the enemy nearest your cursor, for your side's bots to go for.",
                   KEYS(ACTION_FIRE));
    }
    if (!knows(app, ACTION_STOP, ACTION_STOP)) {
        return tip(app, line, "% sends your side to the cursor. Its bots obey.", KEYS(ACTION_STOP));
    }
    return scene->own->preset->seats[scene->seat].mount_count > 1 &&
           !knows(app, ACTION_LOAD_1, ACTION_LOAD_4) &&
           tip(app, line, "% and % call what you have loaded onto the cursor.",
               KEYS(ACTION_LOAD_1, ACTION_LOAD_2));
}

static bool teach_tubes(const struct app *app, char line[TIP_SIZE], const struct scene *scene)
{
    return teach_loading(app, line, scene) || teach_reloading(app, line, scene);
}

static bool teach_gunner(const struct app *app, char line[TIP_SIZE], const struct scene *scene)
{
    (void)scene;
    return !knows(app, ACTION_FIRE, ACTION_FIRE) &&
           tip(app, line, "% and % turn your turret, and % fires. Armour is thin behind.",
               KEYS(ACTION_LEFT, ACTION_RIGHT, ACTION_FIRE));
}

static bool teach_lookout(const struct app *app, char line[TIP_SIZE], const struct scene *scene)
{
    return scene->own->preset->seats[scene->seat].marks && !knows(app, ACTION_FIRE, ACTION_FIRE) &&
           tip(app, line, "You see farthest, and your crew sees what you do. % marks an enemy.",
               KEYS(ACTION_FIRE));
}

/* A short-handed crew can't drive, or can't fire, until somebody moves. */
static bool teach_seats(const struct app *app, char line[TIP_SIZE], const struct scene *scene)
{
    const struct preset *preset = scene->own->preset;
    for (int i = 0; i < preset->seat_count && !app->tips.has_changed_seats; i++) {
        if (scene->own->vehicle->seats[i].player == NOBODY &&
            role_of_seat(preset, i) != ROLE_LOOKOUT && i != scene->station) {
            return tip(app, line,
                       preset->seats[i].drives
                           ? "Nobody is steering. % takes that seat, and % brings you back."
                           : "A weapon has nobody at it. % takes that seat, and % brings you back.",
                       KEYS(ACTION_SEAT_1 + i, ACTION_SEAT_1 + scene->seat));
        }
    }
    return false;
}

static bool (*const teachers[ROLE_COUNT])(const struct app *app, char line[TIP_SIZE],
                                          const struct scene *scene) = {
    [ROLE_SKIPPER] = teach_skipper,     [ROLE_TANKER] = teach_tanker,
    [ROLE_COMMANDER] = teach_commander, [ROLE_DRIVER] = teach_driver,
    [ROLE_GUNNER] = teach_gunner,       [ROLE_TUBES] = teach_tubes,
    [ROLE_LOOKOUT] = teach_lookout,
};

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
        return !mode_get(app->client->play->settings.mode)->respawns &&
               tip(app, line,
                   "You are out until the next round. % shows the scores; " TIP_KEY_MARK
                   "Esc" TIP_KEY_MARK " is the menu.",
                   KEYS(ACTION_SCOREBOARD));
    }
    return app->options.tips &&
           (teachers[role_of(&app->client->play->prediction)](app, line, scene) ||
            teach_seats(app, line, scene));
}
