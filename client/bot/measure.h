/* The simulation's numbers as a program gets them, in units, seconds and degrees, and back. */
#pragma once

#include <jansson.h>
#include <math.h>

#include "room/sim/arena/geometry.h"

static inline double measure_rounded(double value)
{
    const double hundredths = 100;
    return round(value * hundredths) / hundredths;
}

static inline double measure_units(int32_t steps)
{
    return measure_rounded((double)steps / UNIT);
}

static inline double measure_speed(int32_t steps_per_tick)
{
    return measure_rounded((double)steps_per_tick / UNIT_PER_S);
}

/* From 0 up to 360. */
static inline double measure_degrees(int32_t angle)
{
    return measure_rounded((double)angle_wrap(angle) / DEGREE);
}

static inline double measure_turn_rate(int32_t angle_per_tick)
{
    return measure_rounded((double)angle_per_tick * TICKS_PER_S / DEGREE);
}

static inline double measure_seconds(int32_t ticks)
{
    return measure_rounded((double)ticks / TICKS_PER_S);
}

/* 0 once it has come. */
static inline double measure_seconds_until(int32_t tick, int32_t now_tick)
{
    return tick > now_tick ? measure_seconds(tick - now_tick) : 0;
}

/* Null in place of a negative one, which stands for none. */
static inline json_t *measure_index(int index)
{
    return index >= 0 ? json_integer(index) : json_null();
}

static inline json_t *measure_point(struct point at)
{
    return json_pack("{sf sf}", "x", measure_units(at.x), "y", measure_units(at.y));
}

static inline json_t *measure_circle(struct circle circle)
{
    json_t *object = measure_point(circle.centre);
    json_object_set_new(object, "radius", json_real(measure_units(circle.radius)));
    return object;
}

static inline int32_t measure_angle_of(double degrees)
{
    return angle_wrap((int32_t)lround(fmod(degrees, (double)FULL_TURN / DEGREE) * DEGREE));
}
