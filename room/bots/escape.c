#include "room/bots/escape.h"

#include "room/sim/arena/random.h"
#include "room/sim/hull.h"

enum {
    ANCHOR_RADIUS = 30 * UNIT,
    STUCK_TICKS = TICKS_PER_S,
    ESCAPE_TICKS = 3 * TICKS_PER_S / 2,
    FREE_TICKS = 3 * TICKS_PER_S / 2, /* after an escape, and it has worked */
    WAYS = 12,
    PROBE_STEP = 4 * UNIT, /* so short that none skips the corner of a wall */
    PROBES = 30,
    MOST_FAILURES = 12,
};

static bool means_to_stay(const struct thought *thought)
{
    return thought_has_arrived(thought) || thought_movement(thought) == BOT_COMMAND_HALT;
}

static bool is_free(const struct thought *thought, struct point at, int32_t heading)
{
    const struct terrain *terrain = &thought->arena->terrain;
    struct hull hull = {thought->preset, at, heading};
    int32_t radius = thought->preset->bounding_radius;
    for (int i = 0; i < thought->view->vehicle_count; i++) {
        const struct vehicle *other = &thought->view->vehicles[i];
        if (i != thought->vehicle && other->state == VEHICLE_ALIVE &&
            hull_touches_hull(hull, hull_of(thought->arena, other))) {
            return false;
        }
    }
    return at.x > radius && at.y > radius && at.x < terrain->size.x - radius &&
           at.y < terrain->size.y - radius && !hull_touches_terrain(hull, terrain);
}

/* The direction with the most room, of those that need the least turning ahead or astern. */
static int32_t find_way_out(const struct thought *thought)
{
    const struct motion *own = &thought->own->motion;
    int32_t best = own->heading;
    int best_appeal = INT32_MIN;
    for (int way = 0; way < WAYS; way++) {
        int32_t heading = own->heading + way * FULL_TURN / WAYS;
        int probes = 0;
        while (probes < PROBES &&
               is_free(thought, point_add(own->at, point_along(heading, (probes + 1) * PROBE_STEP)),
                       heading)) {
            probes++;
        }

        int turns = way % (WAYS / 2);
        turns = turns < WAYS / 2 - turns ? turns : WAYS / 2 - turns;
        int appeal = probes / 2 - turns +
                     random_between(&thought->bot->random, 0, 2 * thought->bot->failed_escapes);
        if (appeal > best_appeal) {
            best = heading;
            best_appeal = appeal;
        }
    }
    return angle_wrap(best);
}

bool escape_is_needed(struct thought *thought, struct escape *escape)
{
    struct bot *bot = thought->bot;
    const struct motion *own = &thought->own->motion;
    int32_t tick = thought->view->tick;
    if (!point_within(own->at, bot->anchor, ANCHOR_RADIUS) || means_to_stay(thought)) {
        bot->anchor = own->at;
        bot->anchor_tick = tick;
    }
    if (tick > bot->unstuck_tick + FREE_TICKS) {
        bot->failed_escapes = 0;
    }
    if (tick - bot->anchor_tick > STUCK_TICKS && tick >= bot->unstuck_tick) {
        bot->escape_heading = find_way_out(thought);
        bot->unstuck_tick = tick + ESCAPE_TICKS;
        bot->failed_escapes = int_clamp(bot->failed_escapes + 1, 1, MOST_FAILURES);
    }

    bool is_astern = abs(angle_between(own->heading, bot->escape_heading)) > QUARTER_TURN;
    *escape = is_astern ? (struct escape){bot->escape_heading + HALF_TURN,
                                          -preset_astern_speed(thought->preset)}
                        : (struct escape){bot->escape_heading, thought->preset->top_speed * 3 / 4};
    return tick < bot->unstuck_tick;
}
