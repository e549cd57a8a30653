/* Draws any screen that is a page: a table, a form or a text. */
#pragma once

#include "tui-client/draw/painter.h"

void page_draw(const struct painter *painter, struct rect area);
