/* What a match tells all its viewers and its replay alike. */
#pragma once

#include "room/match/match_state.h"

void broadcast_message(struct match *match, enum message_type type, const void *body);

/* Hands what has been recorded so far to the main loop. */
void broadcast_flush_journal(struct match *match);

/* Ends the match, and tells the main loop too. */
void broadcast_match_over(struct match *match, bool cut_round);
