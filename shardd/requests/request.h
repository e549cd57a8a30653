/* Sends each message from a client to the code that answers it. */
#pragma once

#include "shardd/sessions/session.h"

/* `message` is NULL for one that couldn't be decoded. */
void request_handle(struct shard *shard, struct session *session, const struct message *message);
