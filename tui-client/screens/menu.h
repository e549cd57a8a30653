/* Draws the main menu. */
#pragma once

#include "tui-client/draw/painter.h"

void menu_draw(const struct painter *painter, struct rect area);
