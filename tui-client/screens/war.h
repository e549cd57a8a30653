/* The war screen, and the parts of other screens that tell of the war. */
#pragma once

#include "tui-client/draw/painter.h"

void war_draw(const struct painter *painter, struct rect area);

/* For the shard screen: one line about the front, and the map alone. A click on either opens the
 * war screen. */
void war_draw_front(const struct painter *painter, struct rect line);
void war_draw_small_map(const struct painter *painter, struct rect area, int chosen);
