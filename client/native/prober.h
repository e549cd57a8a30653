/* Keeps what is known of the recent shards fresh. Each probe has a thread of its own, since looking
 * up a name can take many seconds and can't be interrupted. Owned by the screen's thread. */
#pragma once

#include "client/options/options.h"
#include "client/session/shard_probe.h"

struct probed_shard {
    char address[SHARD_TEXT_SIZE];
    struct probe_result result;
    struct probe_job *job; /* NULL between probes */
    int64_t due_ms;        /* the next one */
};

/* A zeroed one is ready. */
struct prober {
    struct probed_shard shards[RECENT_SHARDS];
};

/* Starts the probes that are due, and gives the latest result for each recent shard. Never waits.
 */
void prober_follow(struct prober *prober, const struct options *options, int64_t now_ms,
                   struct probe_result results[RECENT_SHARDS]);

/* Probes that are under way end by themselves. */
void prober_close(struct prober *prober);
