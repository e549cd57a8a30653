/* Vehicles, from the outlines, mounts and seats in their assets. */
#pragma once

#include "gfx-client/draw/widgets.h"

void hulls_draw(struct gfx *gfx, const struct scene_vehicle *seen);
void hulls_forget(struct gfx *gfx);
