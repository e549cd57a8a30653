/* Draws any screen that is a page: a table, a form or a text. */
#pragma once

#include "tui-client/draw/painter.h"

void page_draw(const struct painter *painter, struct rect area);

/* Only its headings and rows, for a screen that has more than a table. */
void page_draw_table(const struct painter *painter, struct rect inside, const struct page *page);
