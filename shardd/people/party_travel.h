/* Takes each party's members where its leader goes: into rooms, and to other shards. */
#pragma once

#include "shardd/people/people_state.h"

/* Returns when it next needs to. */
int64_t party_travel_advance(struct people_state *people);

/* Before a player is freed. */
void party_travel_note_departure(struct people_state *people, struct player *player);

/* A party is on its way here. */
void party_travel_take_letter(struct people_state *people, const json_t *letter);
