/* Collision shapes: a few circles that cover a hull, inside one circle that is tested first. */
#pragma once

#include "room/sim/world.h"

struct hull {
    const struct preset *preset;
    struct point at;
    int32_t heading;
};

static inline struct hull hull_of(const struct arena *arena, const struct vehicle *vehicle)
{
    return (struct hull){arena_preset(arena, vehicle), vehicle->motion.at, vehicle->motion.heading};
}

static inline struct circle hull_bounds(struct hull hull)
{
    return (struct circle){hull.at, hull.preset->bounding_radius};
}

bool hull_nears_terrain(struct hull hull, const struct terrain *terrain, int32_t margin);

static inline bool hull_touches_terrain(struct hull hull, const struct terrain *terrain)
{
    return hull_nears_terrain(hull, terrain, 0);
}

bool hull_touches_hull(struct hull a, struct hull b);

/* How far the sweep travels before it meets the hull, or SWEEP_MISS. */
int32_t hull_sweep(struct hull hull, const struct sweep *sweep);
