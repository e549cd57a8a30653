/* How this shard stands with the cluster, which the syncs keep up and the leases go by. */
#pragma once

#include "shardd/cluster/cluster_events.h"
#include "shardd/cluster/log/entry.h"
#include "shardd/cluster/redis_port.h"
#include "shardd/common/context.h"

enum cluster_state {
    CLUSTER_OFF, /* a shard on its own */
    CLUSTER_DOWN,
    CLUSTER_GATHERING,
    CLUSTER_OPEN
};

/* Owned by the main loop. */
struct membership {
    const struct context *context;
    struct cluster_events *events;
    struct redis_port *redis; /* NULL while it is off */
    char id[SHARD_ID_SIZE];
    enum cluster_state state;
    struct error trouble; /* why it is down */

    int64_t sync_due_ms;
    struct log_position position; /* of this shard's log */
    struct log_extent extent;
    int64_t head; /* the cluster's last index */

    struct remote_shards shards; /* the live ones; this shard's own has no rooms */
    uint32_t shards_version;     /* changes with their rooms */
    bool has_post;               /* Redis has said that parcels are waiting */
};
