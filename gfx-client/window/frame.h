/* Puts one frame together: the screen, the bar of buttons, and whatever lies over them. */
#pragma once

#include "gfx-client/draw/gfx.h"

void frame_paint(struct gfx *gfx);
