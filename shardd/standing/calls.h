/* Calls the players on a roster to a match that is near, on whichever shard they are. */
#pragma once

#include "shardd/people/people_state.h"
#include "shardd/rooms/access/charter.h"

/* Calls each who is online, once for each of their logins, unless they are there already. */
void calls_make(struct people_state *people, struct charter *charter, int64_t left_s);

/* For the next match. */
void calls_reset(struct charter *charter);

/* It ignores a letter of another kind. */
void calls_take_letter(struct people_state *people, const json_t *letter);
