/* A match's map with everything on it. */
#pragma once

#include "gfx-client/draw/widgets.h"

void field_draw(struct gfx *gfx, struct box box);
void field_draw_minimap(struct gfx *gfx, struct box box);
