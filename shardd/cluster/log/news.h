/* What applying the other shards' entries means for the players who are online here. */
#pragma once

#include "base/name.h"
#include "shardd/records/sanction.h"

enum account_event {
    ACCOUNT_PROMOTED,
    ACCOUNT_DEMOTED,
    ACCOUNT_LOST_KEY,
    ACCOUNT_RENAMED,
    ACCOUNT_ERASED,
};

struct account_news {
    enum account_event event;
    int64_t account;
    char name[NAME_SIZE]; /* as it is now */
};

struct cluster_news {
    struct {
        struct account_news *all;
        int count;
    } accounts;

    bool has_erasure;
    bool has_sanctions;
    struct sanctions sanctions; /* if so, all of them as they are now */
};
