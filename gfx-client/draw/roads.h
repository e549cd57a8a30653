/* Dirt roads from each side's spawn points to the zones. They are only a picture that shows the
 * way: a map has no such tile, and nothing drives faster on them. */
#pragma once

#include "gfx-client/draw/box.h"

enum {
    MAX_STRETCHES = 1024,
    ROAD_REACH = 24 /* units from its middle, beyond which a road leaves no mark */
};

struct roads {
    struct stretch {
        struct spot from;
        struct spot to;
    } stretches[MAX_STRETCHES];
    int count;
};

void roads_lay(struct roads *roads, const struct land_map *land);

/* Copies those that reach into one part of the map. */
void roads_pick(struct roads *picked, const struct roads *roads, struct box part);

/* To the middle of the nearest, and at most ROAD_REACH. */
float roads_distance(const struct roads *roads, struct spot spot);
