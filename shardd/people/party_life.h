/* How a party forms and breaks up, and what its members are told. */
#pragma once

#include "shardd/people/people_state.h"

/* The player's party, which is opened if they have none. NULL, with words to them, if it is full.
 */
struct party *party_life_open_to(struct people_state *people, struct player *player,
                                 const char *folded);

/* For one who is on this shard, whom that player has invited. */
void party_life_join(struct people_state *people, struct player *player, const char *host);

/* What players ask for. Each answers them. */
void party_life_leave(struct people_state *people, struct player *player);
void party_life_show(struct people_state *people, const struct player *player);
void party_life_toggle_crew(struct people_state *people, struct player *player);

void party_life_note_arrival(struct people_state *people, struct player *player);

/* Takes a member out, tells the rest, and closes a party that is left with no purpose. Returns
 * whether it goes on. */
bool party_life_lose(struct people_state *people, struct party *party, struct party_member *member);

/* Gives up on those who have been away too long. Returns when it next needs to, or 0 if it has
 * closed the party. */
int64_t party_life_advance(struct people_state *people, struct party *party);
