#include "gfx-client/draw/box.h"

#include "base/macros.h"

struct box box_take_top(struct box *rest, float height)
{
    struct box strip = {rest->x, rest->y, rest->width, MIN(height, rest->height)};
    rest->y += strip.height;
    rest->height -= strip.height;
    return strip;
}

struct box box_take_bottom(struct box *rest, float height)
{
    height = MIN(height, rest->height);
    rest->height -= height;
    return (struct box){rest->x, rest->y + rest->height, rest->width, height};
}

struct box box_take_left(struct box *rest, float width)
{
    struct box strip = {rest->x, rest->y, MIN(width, rest->width), rest->height};
    rest->x += strip.width;
    rest->width -= strip.width;
    return strip;
}

struct box box_take_right(struct box *rest, float width)
{
    width = MIN(width, rest->width);
    rest->width -= width;
    return (struct box){rest->x + rest->width, rest->y, width, rest->height};
}

struct box box_inset(struct box box, float x, float y)
{
    return (struct box){box.x + x, box.y + y, MAX(box.width - 2 * x, 0),
                        MAX(box.height - 2 * y, 0)};
}

struct box box_centre(struct box outer, float width, float height)
{
    return box_inset(outer, MAX(outer.width - width, 0) / 2, MAX(outer.height - height, 0) / 2);
}

struct box box_around(struct spot centre, float radius)
{
    return (struct box){centre.x - radius, centre.y - radius, 2 * radius, 2 * radius};
}

bool box_contains(struct box box, struct spot spot)
{
    return spot.x >= box.x && spot.y >= box.y && spot.x < box.x + box.width &&
           spot.y < box.y + box.height;
}
