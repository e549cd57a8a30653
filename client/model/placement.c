#include "client/model/placement.h"

#include "base/macros.h"

enum {
    FARTHEST_STEPS = 3
};

static bool overlap(struct plot a, struct plot b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

void placement_reserve(struct placement *placement, struct plot patch)
{
    if (placement->count < MAX_PLACED) {
        placement->taken[placement->count++] = patch;
    }
}

/* It is first pushed inside the bounds. */
static bool try_at(struct placement *placement, struct plot *label, int x, int y)
{
    struct plot bounds = placement->bounds;
    struct plot tried = {CLAMP(x, bounds.x, bounds.x + bounds.width - label->width),
                         CLAMP(y, bounds.y, bounds.y + bounds.height - label->height), label->width,
                         label->height};
    if (label->width > bounds.width || label->height > bounds.height ||
        placement->count == MAX_PLACED) {
        return false;
    }
    for (int i = 0; i < placement->count; i++) {
        if (overlap(tried, placement->taken[i])) {
            return false;
        }
    }

    *label = tried;
    placement_reserve(placement, tried);
    return true;
}

bool placement_put_beside(struct placement *placement, struct plot subject, struct plot *label)
{
    int x = subject.x + (subject.width - label->width) / 2;
    int y = subject.y + (subject.height - label->height) / 2;
    return try_at(placement, label, x, subject.y - label->height) ||
           try_at(placement, label, x, subject.y + subject.height) ||
           try_at(placement, label, subject.x + subject.width, y) ||
           try_at(placement, label, subject.x - label->width, y);
}

bool placement_put_near(struct placement *placement, struct plot *label)
{
    static const int ways[][2] = {{0, -1}, {0, 1},  {1, 0}, {-1, 0},
                                  {1, -1}, {-1, 1}, {1, 1}, {-1, -1}};

    if (try_at(placement, label, label->x, label->y)) {
        return true;
    }
    for (int steps = 1; steps <= FARTHEST_STEPS; steps++) {
        for (int i = 0; i < COUNT_OF(ways); i++) {
            if (try_at(placement, label, label->x + ways[i][0] * steps * label->width,
                       label->y + ways[i][1] * steps * label->height)) {
                return true;
            }
        }
    }
    return false;
}
