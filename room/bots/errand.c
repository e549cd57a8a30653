#include "room/bots/errand.h"

#include "room/sim/arena/random.h"
#include "room/sim/zone.h"

/* A zone's cost is in units of distance to it. */
enum {
    COST_OF_SAFE = 900 * UNIT, /* it is the side's own, and nobody is taking it */
    COST_OF_NEARER_ALLY = 260 * UNIT,
    COST_OF_CHANGING = 120 * UNIT,
    MOST_DISLIKE = 500 * UNIT,
    WAYPOINT_RADIUS = 110 * UNIT,
};

/* The newest of its side's, or NULL. */
static const struct vehicle *find_waypoint(const struct thought *thought)
{
    const struct vehicle *newest = NULL;
    for (int i = 0; i < thought->view->vehicle_count; i++) {
        const struct vehicle *vehicle = &thought->view->vehicles[i];
        if (vehicle->side == thought->own->side &&
            vehicle_has_waypoint(vehicle, thought->view->tick) &&
            (newest == NULL || vehicle->waypoint_ends_tick > newest->waypoint_ends_tick)) {
            newest = vehicle;
        }
    }
    return vehicle_has_waypoint(thought->own, thought->view->tick) ? thought->own : newest;
}

/* It lasts for a life, and differs between bots and matches, so that no two openings are alike. */
static int32_t dislike_of_zone(const struct thought *thought, int index)
{
    uint64_t random = (uint64_t)thought->view->map_seed << 32 | (uint64_t)thought->own->life << 16 |
                      (uint64_t)thought->vehicle << 8 | (uint64_t)index;
    return random_between(&random, 0, MOST_DISLIKE);
}

static int32_t cost_of_zone(const struct thought *thought, int index)
{
    const struct arena *arena = thought->arena;
    struct point centre = terrain_zone(&arena->terrain, arena->rules, index).centre;
    int32_t distance = point_distance(thought->own->motion.at, centre);
    int32_t progress = zone_progress_of(&thought->view->zones[index], thought->own->side);

    int32_t cost = distance + dislike_of_zone(thought, index);
    cost += progress >= arena->rules->expansion.capture_time ? COST_OF_SAFE : 0;
    cost += index != thought->bot->zone ? COST_OF_CHANGING : 0;
    for (int i = 0; i < thought->view->vehicle_count; i++) {
        const struct vehicle *ally = &thought->view->vehicles[i];
        if (i != thought->vehicle && ally->state == VEHICLE_ALIVE &&
            ally->side == thought->own->side && point_within(ally->motion.at, centre, distance)) {
            cost += COST_OF_NEARER_ALLY;
        }
    }
    return cost;
}

struct circle errand_choose(struct thought *thought)
{
    const struct arena *arena = thought->arena;
    const struct vehicle *commander = find_waypoint(thought);
    if (commander != NULL) {
        return (struct circle){order_point_of(&arena->terrain, commander->waypoint),
                               WAYPOINT_RADIUS};
    }
    if (!arena->options.has_zones) {
        return (struct circle){0};
    }

    /* It finishes taking the one that it is in. */
    int best = zone_at(arena, thought->own->motion.at);
    if (best < 0 || zone_progress_of(&thought->view->zones[best], thought->own->side) >=
                        arena->rules->expansion.capture_time) {
        best = 0;
        for (int i = 1; i < ZONES; i++) {
            best = cost_of_zone(thought, i) < cost_of_zone(thought, best) ? i : best;
        }
    }

    thought->bot->zone = best;
    return terrain_zone(&arena->terrain, arena->rules, best);
}
