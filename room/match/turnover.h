/* People who come, go or change vehicles while a match runs. The match chooses their vehicle, since
 * only it knows which are alive, and tells the main loop. */
#pragma once

#include "room/match/match_state.h"

/* They relieve a bot or join their party at once, or else wait for the next round. */
void turnover_enter(struct match *match, const struct entrant *entrant);
void turnover_leave(struct match *match, struct match_player *player, bool was_removed);

/* Into the host's vehicle or, with NULL, one of their own. Does nothing if there is no room. */
void turnover_climb(struct match *match, struct match_player *player,
                    const struct match_player *host);

/* As a round begins with this world. */
void turnover_begin_round(struct match *match, const struct world *world);
