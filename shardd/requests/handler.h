/* What handles a request. It is called only in the states that proto/request_state.c allows, so it
 * can count on the session's player and their room where the request needs those. */
#pragma once

#include "shardd/shard/shard.h"

/* Returns why nothing changed, which the session is then told. It may end the session's player, but
 * never frees the session. */
typedef enum refusal request_handler(struct shard *shard, struct session *session,
                                     const struct message *message);
