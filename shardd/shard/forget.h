/* A player's own request to be erased, which needs one of the name's keys. */
#pragma once

#include "shardd/shard/shard.h"

/* From a player, or a query. */
enum refusal forget_ask(struct shard *shard, struct session *session);
