/* A set of assets as the records of a replay. Every match that uses it shares one copy, which the
 * store thread writes into each file. Only the main loop makes, holds and releases one. */
#pragma once

#include "base/buffer.h"
#include "room/catalog/asset.h"

struct replay_assets {
    struct buffer records; /* never changes, so any thread may read it */
    uint8_t sum[ASSET_HASH_SIZE];
    int holders;
};

/* Holds the records of this set. `latest` keeps them for the next match, in place of any other. */
struct replay_assets *replay_assets_hold(struct replay_assets **latest,
                                         const struct asset_set *set);

/* Does nothing for NULL. */
void replay_assets_release(struct replay_assets *assets);
