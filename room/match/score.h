/* Turns the events of closed ticks into scores, messages and each round's result. */
#pragma once

#include "room/match/match_state.h"

void score_begin_round(struct match *match, const struct world *world);
void score_take_event(struct timeline *timeline, const struct event *event,
                      const struct world *world);

/* Returns whether it reported an unfinished round. */
bool score_cut_round_short(struct match *match);
