/* Who was best at what, when a match ends. Bots compete too. */
#pragma once

#include "room/match/match_state.h"

void awards_give(const struct match *match, struct match_over *over);
