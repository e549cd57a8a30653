/* The list of people, over the shard's latest answers. */
#pragma once

#include "gfx-client/draw/gfx.h"

void paint_people(struct gfx *gfx, struct box area);
