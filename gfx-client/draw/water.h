/* The look of the sea and its islands, and what moves on any water. */
#pragma once

#include "gfx-client/draw/camera.h"

/* The islands that reach into one part of the sea. */
struct coast {
    struct spot centres[MAX_ISLANDS];
    float radii[MAX_ISLANDS];
    int count;
};

void water_find_coast(struct coast *coast, const struct terrain *terrain, struct box part);

/* `pixel` is how many units one covers. */
colour water_paint_sea(const struct coast *coast, struct spot spot, float pixel);

/* Ripples, and surf on the coasts. */
void water_draw_waves(const struct display *display, const struct camera *camera,
                      const struct terrain *terrain, int64_t now_ms);
