/* A seeded generator (SplitMix64) whose whole state is one number. Not for keys. */
#pragma once

#include <stdint.h>

static inline uint64_t random_next(uint64_t *state)
{
    uint64_t mixed = *state += UINT64_C(0x9E3779B97F4A7C15);
    mixed = (mixed ^ (mixed >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    mixed = (mixed ^ (mixed >> 27)) * UINT64_C(0x94D049BB133111EB);
    return mixed ^ (mixed >> 31);
}

/* Both ends are included. Call it once per statement: C leaves the order of two calls in one
 * expression to the compiler, and the world must be the same under all of them. */
static inline int32_t random_between(uint64_t *state, int32_t low, int32_t high)
{
    return (int32_t)(low + (int64_t)(random_next(state) % (uint64_t)((int64_t)high - low + 1)));
}
