/* The shard's database, which the site only reads, and what the shard has said there of itself. It
 * follows a database that appears, is restored or is migrated later. On the server's thread. */
#pragma once

#include "base/path.h"
#include "shardd/records/published/facts.h"

struct archive {
    struct path path;
    struct database database;
    bool is_open;
    int64_t next_try_ms;

    struct shard_facts facts;
    struct catalog *catalog; /* the shard's assets */
    uint8_t catalog_sum[ASSET_HASH_SIZE];
};

void archive_init(struct archive *archive, const char *data_folder);
void archive_close(struct archive *archive);

/* Before each request. False if it can't be read, which is logged, and then nothing here is valid.
 */
bool archive_refresh(struct archive *archive);

/* After one: whether all that was read is sound. */
bool archive_was_read(struct archive *archive);
