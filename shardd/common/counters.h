/* What a shard has counted since it started. admin/metrics.c publishes it. */
#pragma once

#include "proto/refusal.h"
#include "proto/transport/udp.h"
#include "room/match/meters.h"

struct counters {
    /* Shared with the match threads. */
    struct udp_traffic traffic;
    struct match_meters matches;

    /* The main loop's alone. */
    int64_t logins;
    int64_t links_lost;
    int64_t matches_started;
    int64_t rounds_saved;
    int64_t rounds_lost;
    int64_t posts_made; /* to the webhook */
    int64_t posts_failed;
    int64_t stray_datagrams; /* for no connection */
    int64_t unopened_datagrams;
    int64_t datagrams_over_quota;
    int64_t queries_challenged;
    int64_t queries_answered;
    int64_t queries_over_limit;
    int64_t socket_overflows;              /* datagrams that the kernel had no room for */
    struct duration_histogram socket_wait; /* the most that each may have lain unread, under load */
    int64_t refusals[REFUSAL_COUNT];
};
