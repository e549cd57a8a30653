/* A player's profile: their totals beside a chart of their rating, over their recent matches. */
#pragma once

#include "gfx-client/draw/gfx.h"

void paint_profile(struct gfx *gfx, struct box area);
