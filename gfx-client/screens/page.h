/* Draws any screen that is a page: a table, a form or a text. */
#pragma once

#include "gfx-client/draw/gfx.h"

void paint_page(struct gfx *gfx, struct box area);
