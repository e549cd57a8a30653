/* The fog's picture: soft at its edges, and slow to come and go. */
#pragma once

#include "client/scene/fog.h"
#include "gfx-client/draw/camera.h"

/* A zeroed one is ready. */
struct haze {
    float depths[FOG_SQUARES][FOG_SQUARES]; /* from 0 for clear to 1 */
    int64_t at_ms;
};

void haze_draw(struct haze *haze, const struct display *display, const struct camera *camera,
               const struct fog *fog, const struct scene *scene);
