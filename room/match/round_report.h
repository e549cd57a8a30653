/* Ranks the people in a round, and sends its result to the main loop for the store. */
#pragma once

#include "room/match/match_state.h"

/* `outcome` is NULL for one that was cut short by the end of the match. If that goes on, the world
 * is that of the next round. */
void round_report_send(struct match *match, const struct world *world,
                       const struct outcome *outcome, bool goes_on);
