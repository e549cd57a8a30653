/* What the shard and the chat line lay over the foot of any screen. Each takes the room that it
 * covers from the bottom of `area`, so they stack. */
#pragma once

#include "gfx-client/draw/gfx.h"

/* The command that is being typed, and what Tab offers. */
void overlays_draw_completions(struct gfx *gfx, struct box *area);
void overlays_draw_prompt(struct gfx *gfx, struct box *area);
void overlays_draw_reply(struct gfx *gfx, struct box *area);

/* It is 0 while there is none. */
float overlays_prompt_height(struct gfx *gfx);
