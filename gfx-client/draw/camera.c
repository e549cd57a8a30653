#include "gfx-client/draw/camera.h"

#include "base/macros.h"

struct camera camera_over(struct box box, const struct terrain *terrain)
{
    struct spot size = spot_of(terrain->size);
    float zoom = MIN(box.width / size.x, box.height / size.y);
    return (struct camera){box_centre(box, size.x * zoom, size.y * zoom), .zoom = zoom};
}

struct camera camera_following(struct box box, const struct terrain *terrain, struct spot subject,
                               float zoom)
{
    struct spot size = spot_of(terrain->size);
    struct spot span = {MIN(box.width / zoom, size.x), MIN(box.height / zoom, size.y)};
    return (struct camera){box_centre(box, span.x * zoom, span.y * zoom),
                           {CLAMP(subject.x - span.x / 2, 0, size.x - span.x),
                            CLAMP(subject.y - span.y / 2, 0, size.y - span.y)},
                           zoom};
}

bool camera_shows(const struct camera *camera, struct spot centre, float radius)
{
    float margin = radius * camera->zoom;
    return box_contains(box_inset(camera->box, -margin, -margin), camera_project(camera, centre));
}
