#include "client/bot/world_line.h"

#include "base/macros.h"
#include "client/bot/measure.h"
#include "room/sim/shot.h"
#include "room/sim/station.h"

static bool is_in_sight(const struct vehicle *vehicle)
{
    return vehicle->state == VEHICLE_ALIVE || vehicle->state == VEHICLE_WRECKED;
}

static json_t *describe_turret(const struct preset *preset, const struct vehicle *vehicle)
{
    for (int i = 0; i < preset->seat_count; i++) {
        if (preset->seats[i].traverse > 0) {
            return json_real(measure_degrees(vehicle->seats[i].bearing));
        }
    }
    return json_null();
}

static json_t *describe_waypoint(const struct prediction *prediction, const struct vehicle *vehicle)
{
    return vehicle_has_waypoint(vehicle, prediction->after->tick)
               ? measure_point(order_point_of(&prediction->arena.terrain, vehicle->waypoint))
               : json_null();
}

static json_t *describe_vehicle(const struct play *play, const struct vehicle *vehicle)
{
    const struct prediction *prediction = &play->prediction;
    const struct world *world = prediction->after;
    const struct preset *preset = arena_preset(&prediction->arena, vehicle);

    /* clang-format off */
    return json_pack("{si ss ss si sb sf sf sf sf sb si si so sf so so}",
        "id", (int)(vehicle - world->vehicles),
        "name", play_vehicle_name(play, vehicle),
        "kind", preset->id,
        "side", vehicle->side,
        "enemy", vehicle->side != play_own_side(play),
        "x", measure_units(vehicle->motion.at.x),
        "y", measure_units(vehicle->motion.at.y),
        "heading", measure_degrees(vehicle->motion.heading),
        "speed", measure_speed(vehicle->motion.speed),
        "alive", vehicle->state == VEHICLE_ALIVE,
        "hit_points", vehicle->hit_points,
        "frags", vehicle->frags,
        "turret", describe_turret(preset, vehicle),
        "shield", measure_seconds_until(vehicle->shield_ends_tick, world->tick),
        "mark", measure_index(vehicle_has_mark(vehicle, world->tick) ? vehicle->mark : -1),
        "waypoint", describe_waypoint(prediction, vehicle));
    /* clang-format on */
}

static json_t *describe_mount(const struct prediction *prediction, const struct vehicle *own,
                              int index)
{
    const struct arena *arena = &prediction->arena;
    const struct mount *mount = &own->mounts[index];
    int32_t tick = prediction->after->tick;
    bool is_empty = mount->weapon == WEAPON_NONE;

    /* clang-format off */
    return json_pack("{ss ss? sb sf sf}",
        "name", arena_preset(arena, own)->mounts[index].id,
        "weapon", is_empty ? NULL : arena->rules->weapons[mount->weapon].id,
        "ready", mount_is_ready(mount, tick),
        "ready_in", is_empty ? 0 : measure_seconds_until(mount->ready_tick, tick),
        "heading", measure_degrees(shot_muzzle(arena, own, index).heading));
    /* clang-format on */
}

static json_t *describe_own(const struct play *play)
{
    int seat = 0;
    const struct prediction *prediction = &play->prediction;
    const struct vehicle *own = prediction_own_vehicle(prediction, &seat);
    if (own == NULL) {
        return json_pack("{sn sf sf sf sf sb}", "id", "x", 0.0, "y", 0.0, "heading", 0.0, "speed",
                         0.0, "alive", false);
    }

    const struct preset *preset = arena_preset(&prediction->arena, own);
    int station = station_worked_from(preset, own, seat);
    json_t *mounts = json_array();
    for (int i = 0; i < preset->seats[station].mount_count; i++) {
        json_array_append_new(mounts,
                              describe_mount(prediction, own, preset->seats[station].mounts[i]));
    }

    json_t *you = describe_vehicle(play, own);
    double returns_s = measure_seconds_until(own->returns_tick, prediction->after->tick);
    json_object_update_new(you, json_pack("{ss sf si so}", "seat", preset->seats[seat].name,
                                          "returns_in", returns_s, "selected",
                                          own->seats[station].selected, "mounts", mounts));
    return you;
}

static json_t *describe_others(const struct play *play)
{
    const struct world *world = play->prediction.after;
    const struct vehicle *own = prediction_own_vehicle(&play->prediction, NULL);
    json_t *vehicles = json_array();
    for (int i = 0; i < world->vehicle_count; i++) {
        const struct vehicle *vehicle = &world->vehicles[i];
        if (vehicle != own && is_in_sight(vehicle)) {
            json_array_append_new(vehicles, describe_vehicle(play, vehicle));
        }
    }
    return vehicles;
}

static json_t *describe_shots(const struct play *play)
{
    const struct world *world = play->prediction.after;
    int own_side = play_own_side(play);
    json_t *shots = json_array();
    for (int i = 0; i < world->shot_count; i++) {
        const struct shot *shot = &world_shots(world)[i];
        /* clang-format off */
        json_array_append_new(shots, json_pack("{ss so sb sf sf sf sf}",
            "weapon", play->prediction.arena.rules->weapons[shot->weapon].id,
            "owner", measure_index(is_in_sight(&world->vehicles[shot->owner]) ? shot->owner : -1),
            "enemy", world->vehicles[shot->owner].side != own_side,
            "x", measure_units(shot->at.x),
            "y", measure_units(shot->at.y),
            "heading", measure_degrees(shot->heading),
            "speed", measure_speed(shot->speed)));
        /* clang-format on */
    }
    return shots;
}

static json_t *describe_zones(const struct arena *arena, const struct world *world)
{
    json_t *zones = json_array();
    for (int i = 0; i < ZONES && arena->options.has_zones; i++) {
        const struct zone *zone = &world->zones[i];
        double share = (double)zone->progress / MAX(arena->rules->expansion.capture_time, 1);
        json_t *entry = measure_circle(terrain_zone(&arena->terrain, arena->rules, i));
        json_object_set_new(entry, "holder", measure_index(zone->holder - 1));
        json_object_set_new(entry, "progress", json_real(measure_rounded(share)));
        json_array_append_new(zones, entry);
    }
    return zones;
}

static json_t *describe_volcano(const struct arena *arena, const struct world *world)
{
    if (world->tick >= world->volcano_erupts_tick) {
        return json_null();
    }

    json_t *volcano =
        measure_circle((struct circle){world->volcano, arena->rules->sea.volcano_radius});
    json_object_set_new(volcano, "erupts_in",
                        json_real(measure_seconds_until(world->volcano_erupts_tick, world->tick)));
    return volcano;
}

json_t *world_line(const struct play *play)
{
    static const char *const phases[] = {[PHASE_FREEZE] = "countdown",
                                         [PHASE_PLAY] = "play",
                                         [PHASE_AFTERMATH] = "aftermath",
                                         [PHASE_OVER] = "over"};
    const struct arena *arena = &play->prediction.arena;
    const struct world *world = play->prediction.after;

    /* clang-format off */
    return json_pack("{ss si sf si ss sf so so so so s[ii] so}",
        "type", "world",
        "tick", world->tick,
        "time", measure_seconds(world->tick),
        "round", world->round,
        "phase", phases[world->phase],
        "time_left", measure_seconds_until(world->phase_ends_tick, world->tick),
        "you", describe_own(play),
        "vehicles", describe_others(play),
        "shots", describe_shots(play),
        "zones", describe_zones(arena, world),
        "points", world->side_points[0], world->side_points[1],
        "volcano", describe_volcano(arena, world));
    /* clang-format on */
}
