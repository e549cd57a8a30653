/* The player's own key, and the keys of the shards that they have met. A shard's key is pinned on
 * first use, as SSH does, in a file of "host:port key" lines. */
#pragma once

#include "client/session/client.h"

/* Where to send for an address as it was typed. May block, and any thread may call it. */
bool known_shards_resolve(struct address_list *addresses, const char *address, struct error *error);

/* Fills in the addresses, and the shard's key if it is known. May block. */
bool known_shards_prepare(struct client_config *config, const char *address, struct error *error);

enum own_key {
    OWN_KEY_LOADED,
    OWN_KEY_UNREADABLE,
    OWN_KEY_UNSAVED, /* there is none, and none can be written */
};

/* Loads the player's key, which is made on first use. */
enum own_key known_shards_load_own_key(struct key_pair *key, struct error *error);

/* Pins the key of a client that has been through the handshake. One that is pinned stays. */
bool known_shards_pin(const struct client_config *config, const char *address, struct error *error);

/* Adds what to do about a changed key to a client's farewell, if that is why it closed. */
void known_shards_advise(struct client *client, const char *address);
