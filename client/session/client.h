/* One player's dealings with one shard: the handshake, the login, and whatever the shard has said
 * since. It is given the time and its datagrams, and never blocks.
 * When the link drops or the shard restarts, it dials again by itself. */
#pragma once

#include "client/session/requests.h"
#include "client/session/social.h"
#include "client/session/state.h"

struct client *client_new(const struct client_config *config, int64_t now_ms);
void client_free(struct client *client);

/* Returns whether the datagram brought a snapshot. */
bool client_receive(struct client *client, struct datagram *datagram);

/* Sends what is due, and returns when it next needs to. */
int64_t client_advance(struct client *client, int64_t now_ms, struct sink *sink);

void client_close(struct client *client, enum farewell farewell, struct sink *sink);

/* For a client without a resolver: the "host:port" that it has been redirected to and is waiting to
 * have looked up, or NULL. If no answer comes, it goes back to its first shard. */
const char *client_awaited_address(const struct client *client);

/* The answer, or NULL and why there is none. Advance the client afterwards. */
void client_take_addresses(struct client *client, const struct address_list *addresses,
                           const char *failure);
