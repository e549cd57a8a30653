/* One shard's connection to the fake Redis. As over TCP, it keeps order and loses nothing until it
 * breaks. */
#pragma once

#include <sys/queue.h>

#include "shardd/cluster/redis_port.h"
#include "tests/sim/cluster_storm/fake_redis.h"

struct redis_link {
    struct redis_port port;
    struct fake_redis *redis;
    const int64_t *now_ms;
    int delay_ms; /* each way */
    int64_t down_until_ms;
    TAILQ_HEAD(, redis_call) calls;
    int64_t bytes; /* so far, both ways */
};

void redis_link_init(struct redis_link *link, struct fake_redis *redis, const int64_t *now_ms);

/* Delivers the questions and answers that are due. */
void redis_link_advance(struct redis_link *link);

/* Loses every answer on its way, and the questions too unless they `still_arrive`. */
void redis_link_break(struct redis_link *link, int64_t outage_ms, bool still_arrive);
