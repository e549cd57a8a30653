/* The terrain's picture. It is painted in patches as they come into view, at the display's own
 * pixels. */
#pragma once

#include "gfx-client/draw/camera.h"

enum {
    PATCH_PIXELS = 128,
    PATCHES_ACROSS = 40,
    PATCHES_DOWN = 24
};

/* A zeroed one is ready. */
struct ground {
    uint64_t digest; /* of the terrain and the scale */
    struct patch {
        SDL_Texture *texture;
        int column;
        int row;
    } patches[PATCHES_DOWN][PATCHES_ACROSS];
};

void ground_draw(struct ground *ground, const struct display *display, const struct camera *camera,
                 const struct terrain *terrain);

/* Ripples, and surf on the coasts. */
void ground_draw_water(const struct display *display, const struct camera *camera,
                       const struct terrain *terrain, int64_t now_ms);
void ground_free(struct ground *ground);

/* From 0 to 1, and the same each time. */
float ground_chance(int x, int y);
