/* What a battle did to the war's map, for the results screen. */
#pragma once

#include "gfx-client/draw/widgets.h"

/* Takes the bottom of `area`, if the match was a battle. */
void report_draw(struct gfx *gfx, struct box *area);
