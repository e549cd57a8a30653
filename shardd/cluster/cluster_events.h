/* What the cluster asks of the floors above it, and tells them. */
#pragma once

#include <jansson.h>

#include "shardd/cluster/log/news.h"
#include "shardd/cluster/remote_shards.h"

struct cluster_events {
    void (*describe_shard)(struct cluster_events *events, struct shard_summary *summary);

    /* Appends at most MAX_SHARED_ROOMS. */
    void (*list_rooms)(struct cluster_events *events, struct shared_rooms *rooms);

    /* It may take over the sanctions, and leave none. */
    void (*take_news)(struct cluster_events *events, struct cluster_news *news);

    /* A login keeps its name's lease for as long as this holds. */
    bool (*is_logging_in)(struct cluster_events *events, uint32_t session_id);

    void (*take_letter)(struct cluster_events *events, const char *shard_id, const json_t *letter);

    /* That shard is new, or has missed letters, and so must be sent all that it should know. */
    void (*brief_shard)(struct cluster_events *events, const char *shard_id);

    /* What its letters have said no longer holds: it has gone, or is about to say it all afresh. */
    void (*forget_shard)(struct cluster_events *events, const char *shard_id);

    /* The hashes of addresses that were made here so far won't match the other shards'. */
    void (*rehash_addresses)(struct cluster_events *events);
};

enum clearance {
    CLEARANCE_FULL,
    CLEARANCE_KNOWN_ONLY, /* without Redis: nothing may be claimed */
    CLEARANCE_ELSEWHERE,  /* the name is online on `holder` */
    CLEARANCE_CANCELLED,  /* the session has gone, or must dial again */
};

struct verdict {
    enum clearance clearance;
    bool asks_again; /* their ticket says that they were sent here for a room */
    char holder[SHARD_ID_SIZE];
};

/* A login's question whether it may have its name. */
struct lease_request {
    uint32_t session_id;
    const char *folded;
    const uint8_t *key;
    const uint8_t *ticket; /* or zeros */
    bool insists;          /* on hearing from Redis, for as long as a login can wait */

    /* Called once, perhaps at once. */
    void (*take_verdict)(void *context, const struct verdict *verdict);
    void *context;
};
