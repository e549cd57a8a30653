/* Computer players. A bot gets the view that a player in its seat would, and gives the same orders.
 * Owned by the match thread. */
#pragma once

#include "room/bots/bot_state.h"

void bot_init(struct bot *bot, player_index player, enum bot_skill skill, uint64_t seed);

/* A callout from a person in its crew. */
void bot_hear(struct bot *bot, enum bot_command command, int32_t tick);

/* Whether it wants to look at this tick. Building a view for it on other ticks would be wasted. */
static inline bool bot_is_due(const struct bot *bot, int32_t tick)
{
    return tick >= bot->next_thought_tick;
}

/* Returns how many orders it gives, for the tick after the view's. */
int bot_think(struct bot *bot, const struct arena *arena, const struct world *view,
              struct order orders[BOT_MAX_ORDERS]);
