/* Gathers exactly a shard's assets: from those at hand, from the cache, and part by part from the
 * shard itself. */
#pragma once

#include "proto/message.h"
#include "room/catalog/asset.h"

struct download {
    struct asset_hash wanted[MAX_LISTED_ASSETS];
    int wanted_count; /* that must come from the shard */
    int done_count;
    bool uses_cache;
    struct asset_set gathered;
    struct buffer text; /* of the file that is on its way */
    int32_t text_size;
};

/* `welcome` lists the shard's assets. */
struct download *download_new(const struct welcome *welcome, const struct asset_set *at_hand,
                              bool uses_cache);
void download_free(struct download *download);

/* False once there is nothing more to ask for. */
bool download_next_request(const struct download *download, struct ask_asset *request);
bool download_take_part(struct download *download, const struct asset_part *part,
                        struct error *error);

/* From 0 to 1. */
double download_progress(const struct download *download);
