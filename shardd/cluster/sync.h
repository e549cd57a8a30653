/* The exchange with Redis, a few times a second, that carries this shard's heartbeat, leases, rooms
 * and outbox there, and the others' back. One runs at a time: the store reads, Redis answers, and
 * the store writes. */
#pragma once

#include "base/log.h"
#include "shardd/cluster/heartbeat.h"
#include "shardd/cluster/held_names.h"
#include "shardd/cluster/log/compaction.h"
#include "shardd/store/store.h"

/* How this shard's log stands to the cluster's. */
enum alignment {
    LOG_UNCHECKED,
    LOG_ALIGNED,      /* it is the start of the cluster's, so this shard may add to that */
    LOG_INCOMPATIBLE, /* in this epoch, the two part too far back to be mended */
};

/* Owned by the main loop. */
struct sync {
    struct membership *membership;
    struct held_names *names;
    struct store *store;
    struct heartbeat heartbeat;
    bool is_running;
    bool is_known;          /* Redis has this shard's leases and rooms */
    char epoch[CHAIN_SIZE]; /* of the cluster's log, which changes whenever Redis gathers */
    int64_t roster_version;

    enum alignment alignment;
    int take_back_count; /* the next time that the logs part */
    int64_t furthest_index;
    int64_t sent_sequence;
    int64_t outbox_count;
    int64_t batch_after; /* the index after which another shard wants entries, or -1 */
    char batch_for[SHARD_ID_SIZE];

    struct log_retention retention;
    int64_t compacts_ms;
    struct log_limit stranded_shards;

    struct known_shards known;
    int64_t remembered_ms;
    int remembered_count;
};

void sync_init(struct sync *sync, struct membership *membership, struct held_names *names,
               struct store *store);
void sync_destroy(struct sync *sync);

/* Returns when it next needs to. */
int64_t sync_advance(struct sync *sync);
