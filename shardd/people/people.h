/* This floor as a whole: its turn, and what it is told of players and by other shards. */
#pragma once

#include "shardd/people/people_state.h"

void people_init(struct people_state *people, struct store *store, struct talk *talk);

/* While the players are still there, or once all have departed. */
void people_clear(struct people_state *people);

/* The same for players who are about to be freed as they are, without a word to their rooms. */
void people_abandon(struct people_state *people);

/* Returns when it next needs to. */
int64_t people_advance(struct people_state *people);

/* After each welcome. They are new unless they have only come back, or over from another shard. */
void people_note_arrival(struct people_state *people, struct player *player, bool is_new);

/* Before the player is freed. */
void people_note_departure(struct people_state *people, struct player *player);

/* After an account has been erased or renamed, and its player has gone. The name may be empty. */
void people_note_name_gone(struct people_state *people, int64_t account, const char *folded);

void people_take_letter(struct people_state *people, const char *shard_id, const json_t *letter);
