/* A match's vehicles, with their sides and their condition. */
#pragma once

#include "gfx-client/draw/widgets.h"

/* Either the living or the wrecked. */
void hulls_draw(struct gfx *gfx, enum vehicle_state state);

/* What one takes up in the view. */
struct box hulls_box(const struct gfx *gfx, const struct scene_vehicle *seen);
