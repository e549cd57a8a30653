#include "room/sim/terrain.h"

bool terrain_contains(const struct terrain *terrain, struct point point)
{
    return point.x >= 0 && point.y >= 0 && point.x < terrain->size.x && point.y < terrain->size.y;
}

bool terrain_touches(const struct terrain *terrain, struct circle circle)
{
    for (int i = 0; i < terrain->island_count; i++) {
        const struct circle *island = &terrain->islands[i];
        if (point_within(circle.centre, island->centre, circle.radius + island->radius)) {
            return true;
        }
    }
    return false;
}

int32_t terrain_sweep(const struct terrain *terrain, const struct sweep *sweep)
{
    int32_t nearest = SWEEP_MISS;
    for (int i = 0; i < terrain->island_count; i++) {
        int32_t distance = sweep_circle(sweep, terrain->islands[i]);
        if (distance < nearest) {
            nearest = distance;
        }
    }
    return nearest;
}
