#include "client/model/hud.h"

#include "base/macros.h"
#include "client/match/cursor.h"
#include "room/settings/playlist.h"
#include "room/sim/mode.h"
#include "room/sim/station.h"

enum {
    ENDING_S = 10,
    FEED_SHOWN_MS = 20000
};

static struct hud_round build_round(const struct world *world, const struct play *play)
{
    const struct room_settings *settings = &play->settings;
    const char *playlist = playlist_get(play->playlist)->title;
    int seconds = world->phase == PHASE_FREEZE ? settings->time_per_round
                                               : scene_seconds_until(world, world->phase_ends_tick);
    return (struct hud_round){
        .number = world->round,
        .count = settings->rounds,
        .mode = playlist != NULL ? playlist : mode_name(settings->mode),
        .seconds_left = seconds,
        .is_ending = seconds <= ENDING_S,
    };
}

static struct hud_teams build_teams(const struct scene *scene, const struct play *play)
{
    const struct arena *arena = &play->prediction.arena;
    int own = play_own_side(play);
    struct hud_teams teams = {
        .is_shown = play->settings.teams,
        .names = {own != NO_SIDE ? "Us" : play_side_name(0),
                  own != NO_SIDE ? "Them" : play_side_name(1)},
        .goal = arena->options.has_zones ? arena->rules->expansion.points_to_win : 0,
        .zones = scene->zones,
        .zone_count = scene->zone_count,
    };
    for (int i = 0; i < TEAM_SIDES && teams.is_shown; i++) {
        teams.scores[i] =
            mode_get(play->settings.mode)->side_score(scene->world, (MAX(own, 0) + i) % TEAM_SIDES);
    }
    return teams;
}

static struct hud_mount build_mount(const struct mount *mount, const struct scene *scene,
                                    const struct arena *arena)
{
    int32_t tick = scene->world->tick;
    if (mount->weapon == WEAPON_NONE) {
        return (struct hud_mount){.load = "empty", .state = LOAD_EMPTY};
    }

    const struct weapon *weapon = &arena->rules->weapons[mount->weapon];
    double ticks_left = (double)mount->ready_tick - tick;
    return (struct hud_mount){
        .load = weapon->abbreviation,
        .state = mount_is_ready(mount, tick) ? LOAD_READY : LOAD_LOADING,
        .seconds_left = ticks_left / TICKS_PER_S,
        .progress =
            1 - ticks_left / station_load_ticks(arena, scene->own->vehicle, scene->seat, weapon),
    };
}

/* From a spectator who could tell the players. */
static bool hides_loads(const struct prediction *prediction)
{
    return prediction->only_watches && !prediction->is_recorded &&
           !options_limit_sight(&prediction->arena.options);
}

static void add_weapons(struct hud_station *station, const struct scene *scene,
                        const struct prediction *prediction, const struct options *options)
{
    const struct vehicle *vehicle = scene->own->vehicle;
    const struct preset *preset = scene->own->preset;
    const struct seat_design *seat = &preset->seats[scene->station];
    int selected = vehicle->seats[scene->station].selected;

    station->mount_count = seat->mount_count;
    for (int i = 0; i < seat->mount_count; i++) {
        struct hud_mount *mount = &station->mounts[i];
        *mount = build_mount(&vehicle->mounts[seat->mounts[i]], scene, &prediction->arena);
        mount->name = preset->mounts[seat->mounts[i]].name;
        mount->key = i < SELECTABLE_MOUNTS ? options->keys[ACTION_SELECT_FIRST + i] : NULL;
        mount->is_selected = i == selected;
        if (station->kind == STATION_COMMAND) {
            mount->key = options->keys[ACTION_LOAD_1 + i];
            mount->is_selected = false;
        }
        if (mount->state == LOAD_EMPTY && hides_loads(prediction)) {
            mount->load = "hidden";
            mount->is_selected = false;
        }
    }

    station->can_fire = selected < seat->mount_count && station->kind != STATION_COMMAND;
    if (!station->can_fire) {
        return;
    }

    const weapon_id *weapons = preset->mounts[seat->mounts[selected]].weapons;
    for (int i = 0; i < WEAPONS_PER_MOUNT && weapons[i] != WEAPON_NONE; i++) {
        const struct weapon *weapon = &prediction->arena.rules->weapons[weapons[i]];
        station->weapons[station->weapon_count++] = (struct hud_weapon){
            weapon->name, weapon->abbreviation, options->keys[ACTION_LOAD_1 + i]};
    }
}

static int count_enemies(const struct scene *scene)
{
    int count = 0;
    for (int i = 0; i < scene->world->vehicle_count; i++) {
        const struct scene_vehicle *seen = &scene->vehicles[i];
        if (seen->allegiance == ALLEGIANCE_ENEMY && seen->vehicle->state == VEHICLE_ALIVE) {
            count++;
        }
    }
    return count;
}

static struct hud_station build_station(const struct scene *scene,
                                        const struct prediction *prediction,
                                        const struct options *options)
{
    const struct vehicle *vehicle = scene->own->vehicle;
    const struct seat_design *seat = &scene->own->preset->seats[scene->station];
    struct hud_station station = {
        .kind = STATION_LOOKOUT,
        .drives = scene->own->preset->seats[scene->seat].drives,
        .waypoint_key = options->keys[ACTION_STOP],
        .fire_key = options->keys[ACTION_FIRE],
        .enemies_in_sight = count_enemies(scene),
        .has_mark = vehicle_has_mark(vehicle, scene->world->tick),
    };
    if (scene->station != scene->seat) {
        station.turret_keys[0] = options->keys[ACTION_TURRET_LEFT];
        station.turret_keys[1] = options->keys[ACTION_TURRET_RIGHT];
    }
    if (cursor_is_in_use(prediction)) {
        station.kind = STATION_COMMAND;
    } else if (seat->mount_count > 0) {
        station.kind = seat->traverse > 0 ? STATION_GUNS : STATION_TUBES;
    }
    if (station.has_mark) {
        station.mark_seconds = scene_seconds_until(scene->world, vehicle->mark_ends_tick);
    }

    add_weapons(&station, scene, prediction, options);
    return station;
}

static struct hud_motion build_motion(const struct scene *scene)
{
    const struct motion *motion = &scene->own->vehicle->motion;
    const struct seat *seat = &scene->own->vehicle->seats[scene->seat];
    const struct seat_design *design = &scene->own->preset->seats[scene->seat];
    return (struct hud_motion){
        .speed = motion->speed / UNIT_PER_S,
        .speed_goal = motion->speed_goal / UNIT_PER_S,
        .heading = scene_compass_degrees(motion->heading),
        .heading_goal = scene_compass_degrees(motion->heading_goal),
        .heading_radians = scene_radians(motion->heading),
        .rudder = motion->rudder,
        .shows_turret = design->traverse > 0 && !design->drives,
        .turret = scene_compass_degrees(seat->bearing),
        .turret_goal = scene_compass_degrees(
            seat->traverse == 0 && !seat->follows_hull ? seat->bearing_goal : seat->bearing),
    };
}

static void add_crew(struct hud *hud, const struct scene *scene, const struct play *play,
                     const struct options *options)
{
    const struct vehicle *vehicle = scene->own->vehicle;
    const struct preset *preset = scene->own->preset;
    hud->health = (struct hud_health){
        .is_shown = play->settings.hit_points || preset->theatre == THEATRE_LAND,
        .is_low = 3 * vehicle->hit_points <= preset->hit_points,
        .points = vehicle->hit_points,
        .share = (double)vehicle->hit_points / preset->hit_points,
    };

    /* Someone who can fight a vehicle alone needs no list of its empty seats. */
    int crew = 0;
    for (int i = 0; i < preset->seat_count; i++) {
        crew += vehicle->seats[i].player != NOBODY ? 1 : 0;
    }
    bool is_alone = preset->seat_count == 1 || (crew == 1 && scene->station != scene->seat);
    hud->seat_count = is_alone ? 0 : preset->seat_count;
    for (int i = 0; i < hud->seat_count; i++) {
        const struct seat *seat = &vehicle->seats[i];
        hud->seats[i] = (struct hud_seat){
            .name = preset->seats[i].name,
            .key = options->keys[ACTION_SEAT_1 + i],
            .holder = seat->player != NOBODY ? play->players[seat->player].entry.name : NULL,
            .is_own = i == scene->seat,
            .is_changing = i == scene->seat && scene->world->tick < seat->ready_tick,
        };
    }
}

static void add_feed(struct hud *hud, const struct play *play, int64_t now_ms)
{
    for (int i = play->feed_count - 1; i >= MAX(play->feed_count - FEED_LINES, 0); i--) {
        const struct feed_line *line = &play->feed[i % FEED_LINES];
        if (now_ms - line->at_ms > FEED_SHOWN_MS) {
            return;
        }
        hud->feed[hud->feed_count++] = line;
    }
}

void hud_build(struct hud *hud, const struct scene *scene, const struct play *play,
               const struct options *options)
{
    *hud =
        (struct hud){.round = build_round(scene->world, play), .teams = build_teams(scene, play)};
    add_feed(hud, play, scene->at_ms);
    if (scene->own == NULL) {
        return;
    }

    add_crew(hud, scene, play, options);
    hud->is_alive = scene->own->vehicle->state == VEHICLE_ALIVE;
    if (hud->is_alive) {
        hud->station = build_station(scene, &play->prediction, options);
        hud->motion = build_motion(scene);
    }
}
