/* What a peer has been told in chat, and what it takes to become friends or a party. */
#pragma once

#include "base/clock.h"
#include "tests/support/peer.h"

/* Says a line, slowly enough for the limit on chat, and returns all the lines that came back, each
 * as "sender: text\n"; or the words of a refusal. */
const char *peer_type(struct peer *peer, const char *line);

/* All the lines that its client still has, in the same form. */
const char *peer_chat(const struct peer *peer);

void peers_befriend(struct peer *one, struct peer *other);
void peers_form_party(struct peer **peers, int count);

/* Its row in the asker's list of people. The test fails if there is none. */
struct person_listing peer_sees(struct peer *asker, const char *name);

/* Added and logged in from the same address as another. */
struct peer *rig_neighbour(struct peer *other, const char *name);
