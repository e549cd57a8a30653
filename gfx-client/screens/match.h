/* Draws a match, whether it is played or watched. */
#pragma once

#include "gfx-client/draw/gfx.h"

enum {
    MATCH_SIDE_WIDTH = 236
};

void paint_match(struct gfx *gfx, struct box area);
void paint_watch(struct gfx *gfx, struct box area);
