/* The war: its map, the chosen region, the balance between the factions, and their best. */
#pragma once

#include "gfx-client/draw/widgets.h"

void paint_war(struct gfx *gfx, struct box area);
