#include "room/sim/hull.h"

static struct circle part(struct hull hull, int index)
{
    struct circle circle = hull.preset->hull[index];
    circle.centre = point_add(hull.at, point_rotate(circle.centre, hull.heading));
    return circle;
}

static bool overlap(struct circle a, struct circle b)
{
    return point_within(a.centre, b.centre, a.radius + b.radius);
}

static struct circle grown(struct circle circle, int32_t margin)
{
    return (struct circle){circle.centre, circle.radius + margin};
}

bool hull_nears_terrain(struct hull hull, const struct terrain *terrain, int32_t margin)
{
    if (!terrain_touches(terrain, grown(hull_bounds(hull), margin))) {
        return false;
    }

    for (int i = 0; i < hull.preset->hull_count; i++) {
        if (terrain_touches(terrain, grown(part(hull, i), margin))) {
            return true;
        }
    }
    return false;
}

bool hull_touches_hull(struct hull a, struct hull b)
{
    if (!overlap(hull_bounds(a), hull_bounds(b))) {
        return false;
    }

    for (int i = 0; i < a.preset->hull_count; i++) {
        struct circle mine = part(a, i);
        for (int j = 0; j < b.preset->hull_count; j++) {
            if (overlap(mine, part(b, j))) {
                return true;
            }
        }
    }
    return false;
}

int32_t hull_sweep(struct hull hull, const struct sweep *sweep)
{
    int32_t nearest = SWEEP_MISS;
    if (sweep_circle(sweep, hull_bounds(hull)) == SWEEP_MISS) {
        return nearest;
    }

    for (int i = 0; i < hull.preset->hull_count; i++) {
        int32_t distance = sweep_circle(sweep, part(hull, i));
        if (distance < nearest) {
            nearest = distance;
        }
    }
    return nearest;
}
