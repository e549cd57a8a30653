/* The picture of a kind of vehicle, made from the outline, mounts and seats in its asset. */
#pragma once

#include "gfx-client/draw/display.h"

/* A zeroed one is ready. Its textures are grey, to be tinted. */
struct sprite {
    SDL_Texture *hull;
    SDL_Texture *turrets[MAX_SEATS];
};

struct pose {
    struct spot at; /* in the view */
    float zoom;
    float heading;
    float bearings[MAX_SEATS]; /* of the turrets */
    colour paint;
};

void sprite_draw(struct sprite *sprite, const struct display *display, const struct preset *preset,
                 const struct pose *pose);
void sprite_free(struct sprite *sprite);

/* How far the hull goes from its middle, in units. */
float sprite_reach(const struct preset *preset);
