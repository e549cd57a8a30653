#include "client/model/hud.h"

#include "base/macros.h"
#include "room/sim/mode.h"

enum {
    ENDING_S = 10,
    FEED_SHOWN_MS = 20000
};

static struct hud_round build_round(const struct world *world, const struct room_settings *settings)
{
    int seconds = world->phase == PHASE_FREEZE ? settings->time_per_round
                                               : scene_seconds_until(world, world->phase_ends_tick);
    return (struct hud_round){
        .number = world->round,
        .count = settings->rounds,
        .mode = mode_name(settings->mode),
        .seconds_left = seconds,
        .is_ending = seconds <= ENDING_S,
    };
}

static struct hud_mount build_mount(const struct mount *mount, const struct ruleset *rules,
                                    int32_t tick)
{
    if (mount->weapon == WEAPON_NONE) {
        return (struct hud_mount){.load = "empty", .state = LOAD_EMPTY};
    }

    const struct weapon *weapon = &rules->weapons[mount->weapon];
    double ticks_left = (double)mount->ready_tick - tick;
    return (struct hud_mount){
        .load = weapon->abbreviation,
        .state = mount_is_ready(mount, tick) ? LOAD_READY : LOAD_LOADING,
        .seconds_left = ticks_left / TICKS_PER_S,
        .progress = 1 - ticks_left / MAX(weapon->load_time, 1),
    };
}

static void add_weapons(struct hud_station *station, const struct scene *scene,
                        const struct ruleset *rules, const struct options *options)
{
    const struct vehicle *vehicle = scene->own->vehicle;
    const struct preset *preset = scene->own->preset;
    const struct seat_design *seat = &preset->seats[scene->seat];
    int selected = vehicle->seats[scene->seat].selected;

    station->mount_count = seat->mount_count;
    for (int i = 0; i < seat->mount_count; i++) {
        struct hud_mount *mount = &station->mounts[i];
        *mount = build_mount(&vehicle->mounts[seat->mounts[i]], rules, scene->world->tick);
        mount->name = preset->mounts[seat->mounts[i]].name;
        mount->key = i < SELECTABLE_MOUNTS ? options->keys[ACTION_SELECT_FIRST + i] : NULL;
        mount->is_selected = i == selected;
    }

    station->can_fire = selected < seat->mount_count;
    if (!station->can_fire) {
        return;
    }

    const weapon_id *weapons = preset->mounts[seat->mounts[selected]].weapons;
    for (int i = 0; i < WEAPONS_PER_MOUNT && weapons[i] != WEAPON_NONE; i++) {
        const struct weapon *weapon = &rules->weapons[weapons[i]];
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

static struct hud_station build_station(const struct scene *scene, const struct ruleset *rules,
                                        const struct options *options)
{
    const struct vehicle *vehicle = scene->own->vehicle;
    const struct seat_design *seat = &scene->own->preset->seats[scene->seat];
    struct hud_station station = {
        .kind = STATION_LOOKOUT,
        .drives = seat->drives,
        .fire_key = options->keys[ACTION_FIRE],
        .enemies_in_sight = count_enemies(scene),
        .has_mark = vehicle_has_mark(vehicle, scene->world->tick),
    };
    if (seat->mount_count > 0) {
        station.kind = seat->traverse > 0 ? STATION_GUNS : STATION_TUBES;
    }
    if (station.has_mark) {
        station.mark_seconds = scene_seconds_until(scene->world, vehicle->mark_ends_tick);
    }

    add_weapons(&station, scene, rules, options);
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
        .turret_goal =
            scene_compass_degrees(seat->traverse == 0 ? seat->bearing_goal : seat->bearing),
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

    hud->seat_count = preset->seat_count > 1 ? preset->seat_count : 0;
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
    *hud = (struct hud){.round = build_round(scene->world, &play->settings)};
    add_feed(hud, play, scene->at_ms);
    if (scene->own == NULL) {
        return;
    }

    add_crew(hud, scene, play, options);
    hud->is_alive = scene->own->vehicle->state == VEHICLE_ALIVE;
    if (hud->is_alive) {
        hud->station = build_station(scene, play->prediction.arena.rules, options);
        hud->motion = build_motion(scene);
    }
}
