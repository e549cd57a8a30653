/* Which part of the terrain a box of the view shows. */
#pragma once

#include "gfx-client/draw/display.h"

struct camera {
    struct box box;
    struct spot origin; /* of the terrain, at the box's top left */
    float zoom;
};

/* The whole terrain, as large as fits. */
struct camera camera_over(struct box box, const struct terrain *terrain);

/* With `subject` as near the middle as the terrain's edges allow. */
struct camera camera_following(struct box box, const struct terrain *terrain, struct spot subject,
                               float zoom);

static inline struct spot camera_project(const struct camera *camera, struct spot spot)
{
    return (struct spot){camera->box.x + (spot.x - camera->origin.x) * camera->zoom,
                         camera->box.y + (spot.y - camera->origin.y) * camera->zoom};
}

/* The spot of the terrain that is at a place in the view. */
static inline struct spot camera_locate(const struct camera *camera, struct spot place)
{
    return (struct spot){camera->origin.x + (place.x - camera->box.x) / camera->zoom,
                         camera->origin.y + (place.y - camera->box.y) / camera->zoom};
}

/* Whether any of a circle on the terrain may be in view. */
bool camera_shows(const struct camera *camera, struct spot centre, float radius);
