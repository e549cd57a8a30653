/* Ways around the walls and water of a land map, tile by tile. */
#pragma once

#include "room/sim/arena/ruleset.h"

enum {
    ROUTE_NONE = UINT16_MAX
};

/* How many tiles each is from one goal. */
struct distances {
    uint16_t tiles[MAX_MAP_TILES][MAX_MAP_TILES];
};

void route_measure(struct distances *distances, const struct land_map *map, struct point goal);
int route_distance(const struct distances *distances, struct point location);

/* The middle of the neighbouring tile that is nearest the goal, or of this one if none is nearer.
 */
struct point route_next(const struct distances *distances, struct point location);
