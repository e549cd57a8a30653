/* Draws the scores after a match. */
#pragma once

#include "tui-client/draw/painter.h"

void results_draw(const struct painter *painter, struct rect area);
