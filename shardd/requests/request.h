/* Takes each message from a session to its handler, if it is valid where the session stands. */
#pragma once

#include "shardd/shard/shard.h"

/* `message` is NULL for one that makes no sense. */
void request_handle(struct shard *shard, struct session *session, const struct message *message);
