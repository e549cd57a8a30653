#include "client/scene/scene.h"

#include <math.h>
#include <stdlib.h>

#include "base/macros.h"
#include "room/sim/hull.h"
#include "room/sim/station.h"
#include "room/sim/vehicle.h"
#include "room/sim/zone.h"

enum {
    SMOOTHING_MS = 70,   /* for a correction to fall to about a third */
    MAX_SLIP_UNITS = 80, /* anything more is shown as the jump that it is */
    MAX_OVERTAKEN_TICKS = 4,
    LOOKOUT_TICKS = 2 * TICKS_PER_S,
    LOOKOUT_STRIDE_TICKS = 4,
};

float scene_radians(int32_t angle)
{
    return (float)angle * (float)M_PI / HALF_TURN;
}

struct spot spot_along(struct spot from, float heading, float distance)
{
    return (struct spot){from.x + cosf(heading) * distance, from.y + sinf(heading) * distance};
}

void scene_take_correction(struct scene *scene, struct prediction *prediction)
{
    const struct world *world = prediction->after;
    struct vehicle shown[MAX_VEHICLES];
    int32_t shown_tick = world->tick;
    int count = world->vehicle_count;
    for (int i = 0; i < count; i++) {
        shown[i] = world->vehicles[i];
    }

    prediction_revise(prediction);
    for (int i = 0; i < count && world->tick - shown_tick <= MAX_OVERTAKEN_TICKS; i++) {
        /* On a fast link a snapshot can be newer than the last frame. */
        for (int32_t tick = shown_tick; tick < world->tick && shown[i].state == VEHICLE_ALIVE;
             tick++) {
            motion_advance(&shown[i].motion);
        }

        const struct vehicle *vehicle = &world->vehicles[i];
        struct scene_vehicle *seen = &scene->vehicles[i];
        struct spot moved = spot_of(point_subtract(shown[i].motion.at, vehicle->motion.at));
        seen->slip = (struct spot){seen->slip.x + moved.x, seen->slip.y + moved.y};
        seen->heading_slip +=
            scene_radians(angle_between(vehicle->motion.heading, shown[i].motion.heading));

        if (vehicle->life != shown[i].life || vehicle->state != shown[i].state ||
            hypotf(seen->slip.x, seen->slip.y) > MAX_SLIP_UNITS) {
            seen->slip = (struct spot){0};
            seen->heading_slip = 0;
        }
    }
}

static void place_vehicle(struct scene_vehicle *seen, const struct motion *from,
                          const struct motion *to, float fraction, float fade)
{
    struct spot start = spot_of(from->at);
    struct spot end = spot_of(to->at);
    seen->slip = (struct spot){seen->slip.x * fade, seen->slip.y * fade};
    seen->heading_slip *= fade;
    seen->at.x = start.x + (end.x - start.x) * fraction + seen->slip.x;
    seen->at.y = start.y + (end.y - start.y) * fraction + seen->slip.y;
    seen->heading = scene_radians(from->heading) +
                    scene_radians(angle_between(from->heading, to->heading)) * fraction +
                    seen->heading_slip;
}

static float seconds_to_land(const struct scene *scene)
{
    if (scene->own == NULL || scene->own->vehicle->state != VEHICLE_ALIVE ||
        scene->terrain->land != NULL) {
        return -1;
    }

    const struct preset *preset = scene->own->preset;
    struct motion motion = scene->own->vehicle->motion;
    int32_t reach = MAX(abs(motion.speed), abs(motion.speed_goal)) * LOOKOUT_TICKS;
    if (!terrain_touches(scene->terrain,
                         (struct circle){motion.at, preset->bounding_radius + reach})) {
        return -1;
    }

    for (int ticks = 1; ticks <= LOOKOUT_TICKS; ticks++) {
        motion_advance(&motion);
        if (ticks % LOOKOUT_STRIDE_TICKS == 0 &&
            hull_touches_terrain((struct hull){preset, motion.at, motion.heading},
                                 scene->terrain)) {
            return (float)ticks / TICKS_PER_S;
        }
    }
    return -1;
}

static void place_zones(struct scene *scene, const struct play *play)
{
    const struct arena *arena = &play->prediction.arena;
    scene->zone_count = arena->options.has_zones ? ZONES : 0;
    scene->own_zone = scene->own != NULL ? zone_at(arena, scene->own->vehicle->motion.at) : -1;
    for (int i = 0; i < scene->zone_count; i++) {
        const struct zone *zone = &scene->world->zones[i];
        struct circle circle = terrain_zone(&arena->terrain, arena->rules, i);
        scene->zones[i] = (struct scene_zone){
            .at = spot_of(circle.centre),
            .radius = (float)circle.radius / UNIT,
            .is_held = zone->holder != 0,
            .leaning = play_allegiance_of_side(play, zone->progress > 0 ? 0 : 1),
            .share = fminf((float)abs(zone->progress) /
                               (float)MAX(arena->rules->expansion.capture_time, 1),
                           1),
        };
    }
}

/* Someone who follows a player in a match without teams sees all others as that player does. */
static enum allegiance allegiance_of(const struct play *play, const struct vehicle *own,
                                     const struct vehicle *vehicle)
{
    if (vehicle == own) {
        return ALLEGIANCE_OWN;
    }
    return play->settings.teams ? play_allegiance_of_side(play, vehicle->side) : ALLEGIANCE_ENEMY;
}

bool scene_update(struct scene *scene, struct play *play, int64_t now_ms)
{
    struct prediction *prediction = &play->prediction;
    if (!prediction_has_begun(prediction)) {
        return false;
    }

    prediction_update(prediction, now_ms);
    const struct world *world = prediction->after;
    float fraction = (float)prediction->fraction;
    float fade = expf((float)(scene->at_ms - now_ms) / SMOOTHING_MS);
    int own = -1;
    world_find_seat(world, prediction->player, &own, &scene->seat);

    scene->world = world;
    scene->terrain = &prediction->arena.terrain;
    scene->own = own >= 0 ? &scene->vehicles[own] : NULL;
    scene->at_ms = now_ms;
    for (int i = 0; i < world->vehicle_count; i++) {
        struct scene_vehicle *seen = &scene->vehicles[i];
        seen->vehicle = &world->vehicles[i];
        seen->preset = arena_preset(&prediction->arena, seen->vehicle);
        seen->allegiance =
            allegiance_of(play, own >= 0 ? &world->vehicles[own] : NULL, seen->vehicle);
        seen->marked = false;
        seen->shielded = vehicle_is_shielded(seen->vehicle, world->tick);

        /* One that has just appeared has come from nowhere. */
        const struct vehicle *before = &prediction->before->vehicles[i];
        bool continues = before->state == VEHICLE_ALIVE && before->life == seen->vehicle->life;
        place_vehicle(seen, continues ? &before->motion : &seen->vehicle->motion,
                      &seen->vehicle->motion, fraction, fade);
    }

    for (int i = 0; i < world->vehicle_count; i++) {
        scene->vehicles[world->vehicles[i].mark].marked |=
            vehicle_has_mark(&world->vehicles[i], world->tick);
    }

    scene->shot_count = world->shot_count;
    for (int i = 0; i < world->shot_count; i++) {
        const struct shot *shot = &world_shots(world)[i];
        float heading = scene_radians(shot->heading);
        scene->shots[i] = (struct scene_shot){
            .weapon = &prediction->arena.rules->weapons[shot->weapon],
            .at =
                spot_along(spot_of(shot->at), heading, (fraction - 1) * (float)shot->speed / UNIT),
            .heading = heading,
            .moving = shot->speed != 0,
            .allegiance = scene->vehicles[shot->owner].allegiance,
        };
    }
    if (scene->own != NULL) {
        scene->station = station_worked_from(scene->own->preset, scene->own->vehicle, scene->seat);
    }
    place_zones(scene, play);
    scene->seconds_to_land = seconds_to_land(scene);
    return true;
}

int scene_seconds_until(const struct world *world, int32_t tick)
{
    return (MAX(tick - world->tick, 0) + TICKS_PER_S - 1) / TICKS_PER_S;
}

int scene_compass_degrees(int32_t angle)
{
    return (angle_wrap(angle + QUARTER_TURN) + DEGREE / 2) / DEGREE % 360;
}
