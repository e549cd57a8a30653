/* Rectangles of the view, and ways to share them out. */
#pragma once

#include "client/scene/scene.h"

struct box {
    float x;
    float y;
    float width;
    float height;
};

/* Each cuts a strip off one side of `rest` and returns it. */
struct box box_take_top(struct box *rest, float height);
struct box box_take_bottom(struct box *rest, float height);
struct box box_take_left(struct box *rest, float width);
struct box box_take_right(struct box *rest, float width);
struct box box_inset(struct box box, float x, float y);
struct box box_centre(struct box outer, float width, float height);
struct box box_around(struct spot centre, float radius);
bool box_contains(struct box box, struct spot spot);
