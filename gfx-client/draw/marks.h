/* Wakes and tracks, which lie under the vehicles, and all that lies over them. */
#pragma once

#include "gfx-client/draw/widgets.h"

void marks_draw_wakes(struct gfx *gfx);
void marks_draw_shots(struct gfx *gfx);
void marks_draw_volcano(struct gfx *gfx, const struct sea *sea);
void marks_draw_blasts(struct gfx *gfx);

/* One of them, at a place in the view. Its age goes from 0 to 1. */
void marks_draw_blast(const struct display *display, struct spot at, float radius, float age,
                      int seed);
