/* The picture at the top of the main menu. */
#pragma once

#include "tui-client/term/canvas.h"

enum {
    TITLE_ROWS = 12
};

void title_draw(struct canvas *canvas, struct rect area, int64_t now_ms);

enum {
    TITLE_NAME_ROWS = 4
};

/* Only the game's name, in the middle of the area. */
void title_draw_name(struct canvas *canvas, struct rect area);
