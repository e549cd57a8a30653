/* What applying the other shards' entries means for the players who are online here. */
#pragma once

#include "base/name.h"
#include "shardd/records/sanction.h"

enum account_event {
    ACCOUNT_CIRCLE_CHANGED, /* or their role, or a report of theirs */
    ACCOUNT_LOST_KEY,
    ACCOUNT_LOST_NAME, /* to an earlier claim */
    ACCOUNT_RENAMED,   /* by an admin */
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

    bool has_reports;
    bool has_war;
    bool has_erasure;
    bool has_sanctions;
    struct sanctions sanctions; /* if so, all of them as they are now */
};
