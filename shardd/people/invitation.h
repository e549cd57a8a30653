/* Invitations to a room or a party, from their sending to their answer. */
#pragma once

#include "shardd/people/people_state.h"

/* Each answers the player who invites. The first is to their party if they are in no room. */
void invitation_send(struct people_state *people, struct player *player, const struct named *guest);
void invitation_send_for_party(struct people_state *people, struct player *player,
                               const struct named *guest);

/* Shows one to its guest, unless they ignore the host. An empty room stands for the party. */
void invitation_offer(struct people_state *people, struct player *guest, const char *host,
                      bool host_is_program, const char *room);
void invitation_take_letter(struct people_state *people, const json_t *letter);

/* Whether one is open. A NULL room stands for any room, but not for the party. */
bool invitation_is_held(const struct people_state *people, const struct player *guest,
                        const char *host, const char *room);

/* The latest that is open, or NULL. */
const struct invitation *invitation_latest(const struct people_state *people,
                                           const struct player *guest);

/* Drops all those from a host. */
void invitation_close(struct player *guest, const char *host);
