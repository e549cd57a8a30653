/* The clock, the weapons, the crew, the scores, the news, and a replay's timeline. */
#pragma once

#include "client/model/hud.h"
#include "gfx-client/draw/widgets.h"

void instruments_draw_status(struct gfx *gfx, struct box line, const struct hud *hud);
void instruments_draw_vessel(struct gfx *gfx, struct box line, const struct hud *hud);
void instruments_draw_side(struct gfx *gfx, struct box area, const struct hud *hud);

/* With its marks, and the buttons that jump between them. */
void instruments_draw_timeline(struct gfx *gfx, struct box line, double progress);
