/* The assets that a client holds, and the rules that it has built from them. A shard's rules come
 * from that shard's files alone, so extra ones here change nothing. */
#pragma once

#include "proto/message.h"
#include "room/catalog/catalog.h"

struct library {
    struct asset_set files;
    struct shelf *shelves; /* one for each set of files that has been asked for */
    int changes;           /* of its files */
    const void *fetcher;   /* of the clients that share it, the one that is downloading; or NULL */
};

bool library_open(struct library *library, const char *assets_folder, struct error *error);
void library_close(struct library *library);

/* Takes a shard's files in place of those that it held. */
void library_adopt(struct library *library, struct asset_set *files);

/* What the files with these hashes compile to. It lasts as long as the library. */
const struct catalog *library_catalog(struct library *library, const struct asset_hash *hashes,
                                      int count, struct error *error);
