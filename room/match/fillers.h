/* The bots that quick play puts in its empty vehicles. They are as good as the people there. */
#pragma once

#include "room/match/match_state.h"

/* It has no seat yet. */
struct match_player *fillers_add(struct match *match, int point);

/* Before the first round. */
void fillers_fill(struct match *match);

/* After people have come, gone or moved. */
void fillers_follow_people(struct match *match);

/* Ends a round soon if only fillers are left in it. */
void fillers_check_round(struct match *match);
