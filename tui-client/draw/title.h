/* The picture at the top of the main menu. */
#pragma once

#include "tui-client/term/canvas.h"

enum {
    TITLE_ROWS = 12
};

void title_draw(struct canvas *canvas, struct rect area, int64_t now_ms);
