/* Draws any screen that is a page: a table, a form or a text. */
#pragma once

#include "gfx-client/draw/gfx.h"

void paint_page(struct gfx *gfx, struct box area);

/* Only its headings and rows, for a screen that has more than a table. */
void paint_table(struct gfx *gfx, struct box list, const struct page *page);
