/* Draws a match that the player only watches. */
#pragma once

#include "tui-client/draw/painter.h"

void watch_draw(const struct painter *painter, struct rect area);
