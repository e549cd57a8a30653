#include "room/sim/zone.h"

enum {
    FASTEST_CAPTURE = 2 /* times as fast as one vehicle alone */
};

int zone_at(const struct arena *arena, struct point at)
{
    for (int i = 0; i < ZONES && arena->options.has_zones; i++) {
        struct circle zone = terrain_zone(&arena->terrain, arena->rules, i);
        if (point_within(at, zone.centre, zone.radius)) {
            return i;
        }
    }
    return -1;
}

/* An empty zone sinks back to where its holder left it. */
static int32_t push_on(const struct zone *zone, const vehicle_set inside[TEAM_SIDES], int32_t full)
{
    if ((inside[0] | inside[1]) != 0) {
        return int_clamp(__builtin_popcount(inside[0]) - __builtin_popcount(inside[1]),
                         -FASTEST_CAPTURE, FASTEST_CAPTURE);
    }

    const int32_t rests[] = {0, full, -full};
    return int_clamp(rests[zone->holder] - zone->progress, -1, 1);
}

static void advance(struct step *step, int index, const vehicle_set inside[TEAM_SIDES])
{
    struct zone *zone = &step->world->zones[index];
    int32_t full = step->arena->rules->expansion.capture_time;
    zone->progress = (int16_t)int_clamp(zone->progress + push_on(zone, inside, full), -full, full);

    for (int side = 0; side < TEAM_SIDES; side++) {
        int32_t progress = zone_progress_of(zone, side);
        if (zone_is_held_by(zone, side) && progress <= 0) {
            zone->holder = 0;
        } else if (!zone_is_held_by(zone, side) && progress == full) {
            zone->holder = (uint8_t)(side + 1);
            step_report(step, (struct event){.kind = EVENT_ZONE_TAKEN,
                                             .takers = inside[side],
                                             .zone = (uint8_t)index});
        }
    }
}

void zone_advance_all(struct step *step)
{
    struct world *world = step->world;
    vehicle_set inside[ZONES][TEAM_SIDES] = {0};
    for (int i = 0; i < world->vehicle_count; i++) {
        const struct vehicle *vehicle = &world->vehicles[i];
        int zone = zone_at(step->arena, vehicle->motion.at);
        if (vehicle->state == VEHICLE_ALIVE && zone >= 0) {
            inside[zone][vehicle->side % TEAM_SIDES] |= vehicle_bit(i);
        }
    }

    for (int i = 0; i < ZONES; i++) {
        advance(step, i, inside[i]);
        if (world->zones[i].holder != 0 && world->tick % TICKS_PER_S == 0) {
            world->side_points[world->zones[i].holder - 1]++;
        }
    }
}
