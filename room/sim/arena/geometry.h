/* Integer geometry. The scales make every whole speed, acceleration and turn rate in an asset file
 * an exact whole number per tick.
 *
 * Snapshots and generated maps are built on these functions, so their results are part of the wire
 * protocol and never change. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

enum {
    TICKS_PER_S = 30,
    /* Lengths are in steps. Speeds are steps per tick, and accelerations steps per tick per tick.
     */
    UNIT = TICKS_PER_S * TICKS_PER_S,
    UNIT_PER_S = UNIT / TICKS_PER_S,
    /* Angles run clockwise from east, as y runs down. */
    DEGREE = TICKS_PER_S,
    QUARTER_TURN = 90 * DEGREE,
    HALF_TURN = 180 * DEGREE,
    FULL_TURN = 360 * DEGREE,
    SWEEP_MISS = INT32_MAX,
};

struct point {
    int32_t x;
    int32_t y;
};

struct circle {
    struct point centre;
    int32_t radius;
};

/* A circle that moves in a straight line. */
struct sweep {
    struct point from;
    struct point to;
    int32_t radius;
};

static inline int32_t int_clamp(int32_t value, int32_t low, int32_t high)
{
    if (value < low) {
        return low;
    }
    return value > high ? high : value;
}

static inline struct point point_add(struct point a, struct point b)
{
    return (struct point){a.x + b.x, a.y + b.y};
}

static inline struct point point_subtract(struct point a, struct point b)
{
    return (struct point){a.x - b.x, a.y - b.y};
}

static inline int64_t point_distance_squared(struct point a, struct point b)
{
    int64_t dx = (int64_t)a.x - b.x;
    int64_t dy = (int64_t)a.y - b.y;
    return dx * dx + dy * dy;
}

static inline bool point_within(struct point a, struct point b, int32_t distance)
{
    return point_distance_squared(a, b) < (int64_t)distance * distance;
}

/* `step` out of `steps` of the way from one to the other. */
static inline struct point point_between(struct point from, struct point to, int step, int steps)
{
    return (struct point){from.x + (int32_t)((int64_t)(to.x - from.x) * step / steps),
                          from.y + (int32_t)((int64_t)(to.y - from.y) * step / steps)};
}

int32_t point_distance(struct point a, struct point b);

/* The offset of `length` in a direction. */
struct point point_along(int32_t angle, int32_t length);

/* Turns an offset from a hull's frame, where x is forward and y to the right, into the map's. */
struct point point_rotate(struct point offset, int32_t angle);

/* Into 0 to FULL_TURN - 1. */
static inline int32_t angle_wrap(int32_t angle)
{
    angle %= FULL_TURN;
    return angle < 0 ? angle + FULL_TURN : angle;
}

/* The shortest turn from one angle to another, positive when clockwise. */
static inline int32_t angle_between(int32_t from, int32_t to)
{
    int32_t turn = angle_wrap(to - from);
    return turn > HALF_TURN ? turn - FULL_TURN : turn;
}

/* Turns by at most `rate`. */
int32_t angle_approach(int32_t angle, int32_t goal, int32_t rate);
int32_t angle_toward(struct point from, struct point to);

/* A quick test, which is false for most sweeps that miss the circle and for none that touch it. */
static inline bool sweep_nears(const struct sweep *sweep, struct circle circle)
{
    struct point path = point_subtract(sweep->to, sweep->from);
    return point_within(sweep->from, circle.centre,
                        sweep->radius + circle.radius + abs(path.x) + abs(path.y));
}

/* How far the sweep travels before it first touches the circle, or SWEEP_MISS. */
int32_t sweep_circle(const struct sweep *sweep, struct circle circle);
