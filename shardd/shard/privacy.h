/* A player's own dealings with what is stored about them. Both need one of the name's keys. */
#pragma once

#include "shardd/sessions/session.h"

/* For ASK_DOSSIER and FORGET_ME, from a player or a query. */
enum refusal privacy_ask(struct shard *shard, struct session *session,
                         const struct message *message);

/* After a name has been erased from the database: takes it out of the running shard. */
void privacy_note_erased(struct shard *shard, const char *folded);
