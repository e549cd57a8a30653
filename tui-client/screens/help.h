/* Draws the keys of the present screen. */
#pragma once

#include "tui-client/draw/painter.h"

void help_draw(const struct painter *painter);
