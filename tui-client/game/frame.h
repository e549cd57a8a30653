/* Puts one frame together: the screen, the bottom line, and whatever lies over them. */
#pragma once

#include "tui-client/draw/painter.h"

enum {
    MIN_COLUMNS = 60,
    MIN_ROWS = 20
};

void frame_draw(const struct painter *painter);
