#include "room/sim/arena/geometry.h"

#include <stdlib.h>

#define ONE (INT64_C(1) << 30)

/* x * (c0 + c1 x^2 + c2 x^4 + ...), with everything scaled by ONE. */
static int64_t odd_polynomial(const int64_t coefficients[5], int64_t x)
{
    int64_t square = x * x / ONE;
    int64_t sum = 0;
    for (int i = 4; i >= 0; i--) {
        sum = coefficients[i] + sum * square / ONE;
    }
    return sum * x / ONE;
}

/* Scaled by ONE, and within 1e-8. It is filled before main() and never changes. */
static int32_t quarter_of_sines[QUARTER_TURN + 1];

__attribute__((constructor)) static void tabulate_sines(void)
{
    static const int64_t coefficients[] = {1686629674, -693597876, 85564854, -5016767, 161942};
    for (int angle = 0; angle <= QUARTER_TURN; angle++) {
        quarter_of_sines[angle] = (int32_t)odd_polynomial(coefficients, angle * ONE / QUARTER_TURN);
    }
}

/* The cosine and the sine, scaled by ONE. It has no branches, since ones on a heading would be
 * mispredicted. */
static struct point direction(int32_t angle)
{
    static const struct point axes[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    angle = angle_wrap(angle);
    struct point axis = axes[angle / QUARTER_TURN];
    int32_t along = quarter_of_sines[QUARTER_TURN - angle % QUARTER_TURN];
    int32_t across = quarter_of_sines[angle % QUARTER_TURN];
    return (struct point){axis.x * along - axis.y * across, axis.y * along + axis.x * across};
}

static int32_t unscale(int64_t value)
{
    return (int32_t)((value + (value < 0 ? -ONE : ONE) / 2) / ONE);
}

static int32_t square_root(int64_t value)
{
    if (value <= 0) {
        return 0;
    }

    /* Newton's method, falling from a power of two that is at least the root. */
    int64_t root = INT64_C(1) << ((65 - __builtin_clzll((uint64_t)value)) / 2);
    for (;;) {
        int64_t next = (root + value / root) / 2;
        if (next >= root) {
            return (int32_t)root;
        }
        root = next;
    }
}

int32_t point_distance(struct point a, struct point b)
{
    return square_root(point_distance_squared(a, b));
}

struct point point_along(int32_t angle, int32_t length)
{
    struct point unit = direction(angle);
    return (struct point){unscale((int64_t)unit.x * length), unscale((int64_t)unit.y * length)};
}

struct point point_rotate(struct point offset, int32_t angle)
{
    struct point unit = direction(angle);
    int64_t cos = unit.x;
    int64_t sin = unit.y;
    return (struct point){unscale(offset.x * cos - offset.y * sin),
                          unscale(offset.x * sin + offset.y * cos)};
}

int32_t angle_approach(int32_t angle, int32_t goal, int32_t rate)
{
    return angle_wrap(angle + int_clamp(angle_between(angle, goal), -rate, rate));
}

int32_t angle_toward(struct point from, struct point to)
{
    /* The arctangent in eighths of a turn, for slopes from 0 to 1. */
    static const int64_t coefficients[] = {1366947356, -451562538, 246276020, -116387921, 28484232};

    int64_t dx = llabs((int64_t)to.x - from.x);
    int64_t dy = llabs((int64_t)to.y - from.y);
    int64_t longer = dy > dx ? dy : dx;
    if (longer == 0) {
        return 0;
    }

    int64_t slope = (dx + dy - longer) * ONE / longer;
    int32_t angle = unscale(odd_polynomial(coefficients, slope) * (QUARTER_TURN / 2));
    if (dy > dx) {
        angle = QUARTER_TURN - angle;
    }
    if (to.x < from.x) {
        angle = HALF_TURN - angle;
    }
    return angle_wrap(to.y < from.y ? -angle : angle);
}

int32_t sweep_circle(const struct sweep *sweep, struct circle circle)
{
    struct point path = point_subtract(sweep->to, sweep->from);
    int32_t reach = sweep->radius + circle.radius;
    if (!sweep_nears(sweep, circle)) {
        return SWEEP_MISS;
    }
    if (point_within(sweep->from, circle.centre, reach)) {
        return 0;
    }

    struct point offset = point_subtract(circle.centre, sweep->from);
    int32_t length = point_distance(sweep->from, sweep->to);
    if (length == 0) {
        return SWEEP_MISS;
    }

    int64_t along = ((int64_t)offset.x * path.x + (int64_t)offset.y * path.y) / length;
    int64_t across = ((int64_t)offset.x * path.y - (int64_t)offset.y * path.x) / length;
    if (along <= 0 || llabs(across) >= reach) {
        return SWEEP_MISS;
    }

    int32_t entry = (int32_t)along - square_root((int64_t)reach * reach - across * across);
    return entry <= length ? int_clamp(entry, 0, length) : SWEEP_MISS;
}
