/* Wakes and tracks, which lie under the vehicles, and all that lies over them. */
#pragma once

#include "gfx-client/draw/widgets.h"

void marks_draw_wakes(struct gfx *gfx);
void marks_draw_shots(struct gfx *gfx);
void marks_draw_volcano(struct gfx *gfx, const struct sea *sea);
void marks_draw_blasts(struct gfx *gfx);
