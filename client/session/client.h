/* One player's dealings with one shard: the handshake, the login, and whatever the shard has said
 * since. It is given the time and its datagrams, and never blocks.
 * When the link drops it dials again by itself. */
#pragma once

#include "client/session/requests.h"
#include "client/session/state.h"

struct client *client_new(const struct client_config *config, int64_t now_ms);
void client_free(struct client *client);

/* Returns whether the datagram brought a snapshot. */
bool client_receive(struct client *client, struct datagram *datagram);

/* Sends what is due, and returns when it next needs to. */
int64_t client_advance(struct client *client, int64_t now_ms, struct sink *sink);

void client_close(struct client *client, enum farewell farewell, struct sink *sink);
