/* Takes the main loop's events to the store. Owned by the main loop. */
#pragma once

#include "shardd/common/context.h"
#include "shardd/records/published/event_rows.h"
#include "shardd/store/store.h"

struct event_log {
    struct context *context;
    struct store *store;
    int unsaved;
    uint32_t news_version; /* changes once one for the webhook is stored */
};

/* Gives it the time, and takes the details over. */
void event_log_add(struct event_log *log, struct shard_event event, json_t *details);
