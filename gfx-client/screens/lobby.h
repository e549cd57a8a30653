/* Draws a room before its match. */
#pragma once

#include "gfx-client/draw/gfx.h"

void paint_lobby(struct gfx *gfx, struct box area);
