/* The ground that a round is played on: a land map from the assets, or a sea that follows from the
 * round's public seed alone. */
#pragma once

#include "room/sim/arena/options.h"

enum {
    MAX_ISLANDS = 640,
    ISLAND_STRIPS = 64,
    STRIP_WIDTH = 128 * UNIT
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
    const struct land_map *land; /* NULL at sea */

    /* From west to east, so that a query looks only at those near it. */
    int island_count;
    int32_t largest_radius;
    uint16_t strip_starts[ISLAND_STRIPS]; /* the first island with its centre in or beyond each */
    struct circle islands[MAX_ISLANDS];
};

/* After the islands have changed. */
void terrain_index_islands(struct terrain *terrain);

bool terrain_contains(const struct terrain *terrain, struct point point);

/* Where one of Conquest's zones is. */
struct circle terrain_zone(const struct terrain *terrain, const struct ruleset *rules, int zone);

/* On land. Beyond the map's edge is wall. */
enum tile terrain_tile(const struct terrain *terrain, struct point point);

/* Whether a hull can't be there: an island, or on land a wall or water. */
bool terrain_touches(const struct terrain *terrain, struct circle circle);

/* How far the sweep travels before it meets an island or a wall, or SWEEP_MISS. */
int32_t terrain_sweep(const struct terrain *terrain, const struct sweep *sweep);
