/* Keeps the stored facts of the shard up with its settings and assets. Owned by the main loop. */
#pragma once

#include "shardd/rooms/room.h"

struct publication {
    struct store *store;
    const struct rooms *rooms;

    /* Of the last that went to the store. */
    uint32_t settings_version;
    int32_t port;
    const struct catalog *catalog;

    bool is_writing;
    int64_t retries_ms; /* after a failure, or 0 */
};

/* Returns when it next needs to. */
int64_t publication_advance(struct publication *publication);
