/* A campaign's map at one size. It is painted at the display's own pixels, and then only copied
 * until the size, the campaign or an owner changes. */
#pragma once

#include "gfx-client/war/territory.h"

/* A zeroed one is ready. */
struct atlas {
    struct box box;  /* where it was last drawn */
    SDL_Rect pixels; /* the same on the display */

    uint64_t digest; /* of the campaign's picture */
    struct chart chart;
    colour *relief;
    float *borders;

    struct territory territory;
    SDL_Texture *texture;

    /* Each is made when it is first needed. */
    struct outline {
        SDL_Texture *texture;
        SDL_Rect part; /* of the chart */
    } outlines[MAX_REGIONS];
};

/* As large as fits in `area`, and stretched a little to fill it. */
void atlas_draw(struct atlas *atlas, const struct display *display, struct box area,
                const struct campaign *campaign, const struct territory *territory);
void atlas_free(struct atlas *atlas);

/* The rest follow atlas_draw(). */
void atlas_outline(struct atlas *atlas, const struct display *display, int region, colour paint);
struct spot atlas_centre(const struct atlas *atlas, const struct campaign *campaign, int region);

/* NO_REGION if there is none. */
int atlas_region_at(const struct atlas *atlas, struct spot spot);
