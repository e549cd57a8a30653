/* What each message from the shard does to a client. */
#pragma once

#include "client/session/state.h"

void client_take_message(struct client *client, const struct message *message, int64_t now_ms);
