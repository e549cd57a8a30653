/* Answers server lists on the game port. It stores nothing about an asker, and shares no allowance
 * with logins. Owned by the main loop. */
#pragma once

#include "proto/a2s.h"
#include "shardd/rooms/room.h"

#include <sodium.h>

enum {
    CHALLENGE_PERIOD_MS = 30000, /* one is good for the period that it was made in and the next */
    ANSWERS_LAST_MS = 1000,
    QUERY_BUCKETS = 1024
};

/* Origins share its buckets by a keyed hash, so that no number of them makes it grow. */
struct query_budget {
    struct allowance origins[QUERY_BUCKETS];
    struct allowance shard;
};

/* A zeroed one is ready. */
struct status_query {
    uint8_t secret[crypto_shorthash_KEYBYTES]; /* made for the first query, and handed over */

    /* Apart, so that a forged address can't use up what its owner may be told. */
    struct query_budget challenges;
    struct query_budget answers;

    struct a2s_packet copies[A2S_TOPIC_COUNT];
    int64_t copies_expire_ms;
};

/* False for a datagram that is no query, and for all while the setting is off. */
bool status_query_receive(struct status_query *query, const struct rooms *rooms,
                          const struct datagram *datagram);
