#include "room/bots/driver.h"

#include <stdlib.h>

#include "room/bots/escape.h"
#include "room/sim/arena/route.h"
#include "room/sim/sight.h"

enum {
    ROUTE_EVERY_TICKS = TICKS_PER_S,
    SHARP_TURN = 40 * DEGREE,
    WEAVE = 35 * DEGREE, /* still shows the front plate */
    WEAVE_TICKS = 50,
};

static void plan_way(struct thought *thought, struct point goal)
{
    struct bot *bot = thought->bot;
    struct distances distances;
    route_measure(&distances, thought->arena->terrain.land, goal);
    bot->next_route_tick = thought->view->tick + ROUTE_EVERY_TICKS;
    bot->has_goal = route_distance(&distances, thought->own->motion.at) != ROUTE_NONE;

    struct point location = thought->own->motion.at;
    for (bot->way_count = 0; bot->way_count < BOT_WAY_POINTS; bot->way_count++) {
        location = route_next(&distances, location);
        bot->way[bot->way_count] = location;
    }
}

static bool can_drive_to(const struct thought *thought, struct point location)
{
    struct point from = thought->own->motion.at;
    int steps = point_distance(from, location) / (TILE_SIZE / 3) + 1;
    for (int i = 1; i <= steps; i++) {
        if (terrain_touches(&thought->arena->terrain,
                            (struct circle){point_between(from, location, i, steps),
                                            thought->preset->bounding_radius})) {
            return false;
        }
    }
    return true;
}

static void travel(struct thought *thought, struct point goal, int32_t cruise)
{
    const struct bot *bot = thought->bot;
    const struct motion *own = &thought->own->motion;
    if (thought->view->tick >= bot->next_route_tick) {
        plan_way(thought, goal);
    }

    int next = bot->way_count - 1;
    while (next > 0 && !can_drive_to(thought, bot->way[next])) {
        next--;
    }
    int32_t heading = angle_toward(own->at, bot->way[next]);
    bool waits = point_within(own->at, goal, TILE_SIZE) ||
                 abs(angle_between(own->heading, heading)) > SHARP_TURN;
    thought_steer(thought, USUAL_SLACK, heading, waits ? 0 : cruise);
}

static void fight(struct thought *thought, int32_t distance, int32_t stand_off, int32_t cruise)
{
    int32_t bearing = angle_toward(thought->own->motion.at, thought->target->motion.at);
    bool backs = distance < stand_off * 4 / 5 ||
                 (distance < stand_off * 19 / 20 && thought->view->tick / WEAVE_TICKS % 2 == 0);
    thought_steer(thought, USUAL_SLACK, bearing + (thought->bot->flank > 0 ? WEAVE : -WEAVE),
                  backs ? -preset_astern_speed(thought->preset) : cruise);
}

void driver_think(struct thought *thought)
{
    const struct motion *own = &thought->own->motion;
    const struct vehicle *target = thought->target;
    enum bot_command command = thought_movement(thought);
    int32_t cruise = thought->preset->top_speed * (thought->profile->speed_percent + 100) / 200;
    int32_t distance = target != NULL ? point_distance(own->at, target->motion.at) : INT32_MAX;
    int32_t stand_off = sight_range(thought->preset, thought->own) * 4 / 5;

    /* Routes ignore other tanks, so it can get stuck behind one. */
    struct escape escape;
    bool escapes = escape_is_needed(thought, &escape);
    bool holds_ground = command == BOT_COMMAND_NONE && thought_has_arrived(thought);
    if (command == BOT_COMMAND_HALT || holds_ground) {
        thought_steer(thought, USUAL_SLACK,
                      target != NULL ? angle_toward(own->at, target->motion.at) : own->heading, 0);
    } else if (escapes) {
        thought_steer(thought, USUAL_SLACK, escape.heading, escape.speed);
    } else if (command == BOT_COMMAND_RETREAT) {
        travel(thought, thought->arena->terrain.spawns[thought->vehicle].at, cruise);
    } else if (target != NULL && command != BOT_COMMAND_ADVANCE && !thought_has_errand(thought) &&
               distance < stand_off && thought_line_is_clear(thought, own->at, target->motion.at)) {
        fight(thought, distance, stand_off, cruise);
    } else {
        travel(thought, thought->bot->goal, cruise);
    }
}
