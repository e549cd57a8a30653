/* Assets across reloads. A match keeps the catalog that it began with. Every other room moves to
 * the newest, and a player whose place has another catalog than their own logs in again, which is
 * when a client fetches what it lacks. */
#pragma once

#include "shardd/shard/shard.h"

struct player;

/* Takes a catalog, for as long as anything uses it. Returns it, or the newest if that is the same.
 */
const struct catalog *edition_keep(struct shard *shard, struct catalog *catalog);

/* Takes the catalog, and returns whether it differs from the present one. */
bool edition_publish(struct shard *shard, struct catalog *catalog);

/* The catalog that a login under this name needs. */
const struct catalog *edition_for_name(const struct shard *shard, const char *folded);

/* Has the player log in again if need be, holding their place in a room. Returns whether it did. */
bool edition_refresh(struct shard *shard, struct player *player);

/* Moves on whoever can, and frees the catalogs that nothing uses. */
void edition_sweep(struct shard *shard);
void edition_free_all(struct shard *shard);
