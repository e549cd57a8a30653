/* The clock, the weapons, the crew, the scores and the news. */
#pragma once

#include "client/model/hud.h"
#include "gfx-client/draw/widgets.h"

void instruments_draw_status(struct gfx *gfx, struct box line, const struct hud *hud);
void instruments_draw_vessel(struct gfx *gfx, struct box line, const struct hud *hud);
void instruments_draw_side(struct gfx *gfx, struct box area, const struct hud *hud);
