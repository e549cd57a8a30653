/* Finds room for labels on a map, so that none covers another or what must stay in view. Lengths
 * are in the display's own measure, such as cells. */
#pragma once

#include <stdbool.h>

enum {
    MAX_PLACED = 128
};

struct plot {
    int x;
    int y;
    int width;
    int height;
};

/* Start with only its bounds. */
struct placement {
    struct plot bounds;
    int count;
    struct plot taken[MAX_PLACED];
};

void placement_reserve(struct placement *placement, struct plot patch);

/* Takes a patch of the label's size over, under or beside the subject, and moves the label there.
 * False if there is no room, and then it is better left out. */
bool placement_put_beside(struct placement *placement, struct plot subject, struct plot *label);

/* The same, as near as can be to where the label is. */
bool placement_put_near(struct placement *placement, struct plot *label);
