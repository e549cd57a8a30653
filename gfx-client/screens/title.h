/* Draws the main menu, and the wait for a shard. */
#pragma once

#include "gfx-client/draw/gfx.h"

void paint_menu(struct gfx *gfx, struct box area);
void paint_connect(struct gfx *gfx, struct box area);
