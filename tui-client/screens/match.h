/* Draws a match: the map with everything on it, and the instruments. */
#pragma once

#include "tui-client/draw/painter.h"

void match_draw(const struct painter *painter, struct rect area);
