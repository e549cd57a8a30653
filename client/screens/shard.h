/* The shard screen: rooms to join, who is online, and the shard's chat. */
#pragma once

#include "client/model/listing.h"
#include "client/ui/app.h"

extern const struct screen_type screen_shard;

/* After its fixed rows come the rooms, and then the matches. */
enum {
    ROW_QUICK_PLAY,
    ROW_CREATE,
    FIXED_ROWS
};
extern const char *const shard_fixed_rows[FIXED_ROWS][2];
int shard_count_rows(const struct shard_screen *shard);
int shard_count_pages(const struct shard_screen *shard);
