/* Draws the shard screen. */
#pragma once

#include "gfx-client/draw/gfx.h"

void paint_shard(struct gfx *gfx, struct box area);
