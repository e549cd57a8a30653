/* Draws the results of a match. */
#pragma once

#include "gfx-client/draw/gfx.h"

void paint_results(struct gfx *gfx, struct box area);
