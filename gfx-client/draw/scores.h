/* A match's scores: all of them as a table, and the best as a list beside the map. */
#pragma once

#include "gfx-client/draw/widgets.h"

/* What the table needs to show everyone. */
float scores_height(const struct play *play);

/* With less room than that it scrolls with the cursor, and names the keys that move that. */
void scores_draw(struct gfx *gfx, struct box area, const char *scroll_keys);

/* Takes what it uses from the top of `area`, which is at most half. */
void scores_draw_brief(struct gfx *gfx, struct box *area);
