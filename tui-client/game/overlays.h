/* What the shard and the chat line lay over the foot of any screen. Each takes the rows that it
 * covers from the bottom of `area`, so they stack. */
#pragma once

#include "tui-client/draw/painter.h"

/* The command that is being typed, and what Tab offers. */
void overlays_draw_completions(const struct painter *painter, struct rect *area);
void overlays_draw_prompt(const struct painter *painter, struct rect *area);
void overlays_draw_reply(const struct painter *painter, struct rect *area);

/* How many rows the prompt needs, which is none while there is none. */
int overlays_count_prompt_rows(const struct painter *painter);
