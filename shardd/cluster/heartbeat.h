/* What this shard says of itself in each sync. */
#pragma once

#include "shardd/cluster/membership.h"

/* A zeroed one is ready. */
struct heartbeat {
    uint32_t own_version; /* of the rooms that it last sent */
    uint32_t
        shared_version; /* what the others know those by; random, so that a restart changes it */
    int64_t rooms_sent_ms;
};

/* This shard as it is now, without its rooms. */
void heartbeat_describe(const struct membership *membership, struct remote_shard *own);

/* The same, with its rooms if they are due or it must send them. The caller frees those. */
void heartbeat_make(struct heartbeat *heartbeat, const struct membership *membership,
                    bool must_send_rooms, struct remote_shard *own);
