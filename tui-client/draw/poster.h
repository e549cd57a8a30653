/* The little moving picture on a playlist's card. */
#pragma once

#include "room/settings/playlist.h"
#include "tui-client/term/canvas.h"

enum {
    POSTER_ROWS = 3
};

void poster_draw(struct canvas *canvas, struct rect area, enum playlist playlist, int64_t now_ms);
