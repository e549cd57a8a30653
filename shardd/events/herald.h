/* Posts the stored events that a community wants to hear to the webhook, one at a time. The
 * database is its queue. Owned by the main loop. */
#pragma once

#include "base/macros.h"
#include "room/catalog/catalog.h"
#include "shardd/common/context.h"
#include "shardd/store/store.h"

enum herald_stage {
    HERALD_IDLE,
    HERALD_READING,
    HERALD_POSTING,
};

struct herald {
    struct context *context;
    struct store *store;
    const struct catalog *const *catalog; /* the shard's newest */

    enum herald_stage stage;
    bool may_have_news;
    uint32_t news_version;
    char url[SIZE_OF_MEMBER(struct settings, webhook)]; /* that the waits below are for */
    int64_t event_id;                                   /* that is being posted */
    int64_t last_done_id;                               /* so that a locked database repeats none */
    int64_t due_ms;
    int failures; /* in a row */
};

/* `news_version` changes whenever there may be more to post. Returns when it next needs to. */
int64_t herald_advance(struct herald *herald, uint32_t news_version);

/* For each post that the host has begun. */
void herald_take_answer(struct herald *herald, const struct post_answer *answer);
