/* What a match does with the mail and datagrams that have come for it. */
#pragma once

#include "room/match/match_state.h"

/* False if the match has stopped. */
bool inbox_read(struct match *match);
