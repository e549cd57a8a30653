/* The moving picture on a playlist's card. */
#pragma once

#include "gfx-client/draw/widgets.h"

enum {
    POSTER_HEIGHT = 164
};

void poster_draw(struct gfx *gfx, struct box box, enum playlist playlist, int64_t now_ms);
