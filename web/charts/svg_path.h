/* The `d` of an SVG path, in whole units and relative steps, which keep it short. A zeroed one is
 * empty. */
#pragma once

#include <jansson.h>

#include "base/buffer.h"

struct spot {
    int x;
    int y;
};

struct svg_path {
    struct buffer text;
    struct spot pen;
    char command; /* the last */
};

void svg_path_move(struct svg_path *path, struct spot to);
void svg_path_line(struct svg_path *path, struct spot to);

/* After another curve, `control` must mirror that one's, so that the two join smoothly. */
void svg_path_curve(struct svg_path *path, struct spot control, struct spot to);

/* As a new string, which leaves the path empty. */
json_t *svg_path_finish(struct svg_path *path);
