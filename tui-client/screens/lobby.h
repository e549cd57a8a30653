/* Draws a room before its match. */
#pragma once

#include "tui-client/draw/painter.h"

void lobby_draw(const struct painter *painter, struct rect area);
