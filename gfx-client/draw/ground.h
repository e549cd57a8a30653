/* The terrain's picture. It is painted in patches as they come into view, at the display's own
 * pixels. */
#pragma once

#include "gfx-client/draw/camera.h"
#include "gfx-client/draw/roads.h"

enum {
    PATCH_PIXELS = 128,
    PATCHES_ACROSS = 40,
    PATCHES_DOWN = 24
};

/* A zeroed one is ready. */
struct ground {
    uint64_t digest; /* of the terrain and the scale */
    struct roads roads;
    struct patch {
        SDL_Texture *texture;
        int column;
        int row;
    } patches[PATCHES_DOWN][PATCHES_ACROSS];
};

void ground_draw(struct ground *ground, const struct display *display, const struct camera *camera,
                 const struct terrain *terrain);
void ground_free(struct ground *ground);
