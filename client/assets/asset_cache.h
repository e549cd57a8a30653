/* Downloaded assets, in the user's cache folder. A file there is named by its hash alone, so
 * nothing that a shard says becomes a path, and it is checked against that hash again when it is
 * read. */
#pragma once

#include "room/catalog/asset.h"

enum {
    ASSET_CACHE_SIZE = 32 << 20
}; /* beyond it, the least recently used go */

/* Adds the asset with this hash to the set, if the cache holds it whole. */
bool asset_cache_fetch(struct asset_set *set, const uint8_t hash[ASSET_HASH_SIZE]);

/* A cache that can't be written only costs another download. */
void asset_cache_keep(const struct asset *asset);
