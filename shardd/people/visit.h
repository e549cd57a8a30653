/* Going to where someone is, or into their party, on whichever shard that is. */
#pragma once

#include "shardd/people/people_state.h"

/* Where a person is, as far as this player may know. The player is NULL for a query. */
struct place visit_see_place(const struct people_state *people, const struct player *player,
                             const struct name *name, const struct person *person);

/* Each tells the player if it can't be done. */
void visit_person(struct people_state *people, struct player *player, const struct name *name,
                  bool only_watches);
void visit_room(struct people_state *people, struct player *player, const char *name);
void visit_party(struct people_state *people, struct player *player, const struct name *host);

/* Runs the errand that a player has come for, if there is one. */
void visit_note_arrival(struct people_state *people, struct player *player);
void visit_take_letter(struct people_state *people, const json_t *letter);
