/* The ground that a round is played on. It follows from the round's public seed alone. */
#pragma once

#include "room/sim/ruleset.h"

enum {
    MAX_VEHICLES = 32,
    MAX_ISLANDS = 160
};

struct spawn_point {
    struct point at;
    int32_t heading;
};

struct terrain {
    uint32_t seed;
    struct point size;
    struct spawn_point spawns[MAX_VEHICLES];
    int spawn_count;
    struct circle islands[MAX_ISLANDS];
    int island_count;
};

void terrain_generate(struct terrain *terrain, const struct sea *sea, int spawn_count,
                      uint32_t seed);

bool terrain_contains(const struct terrain *terrain, struct point point);
bool terrain_touches(const struct terrain *terrain, struct circle circle);

/* How far the sweep travels before it meets land, or SWEEP_MISS. */
int32_t terrain_sweep(const struct terrain *terrain, const struct sweep *sweep);
