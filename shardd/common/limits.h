/* Rate limits, and what is counted per address. Owned by the main loop. */
#pragma once

#include <sys/queue.h>

#include "base/index.h"
#include "proto/transport/address.h"

/* So many at once, and then one per interval. */
struct rate {
    int burst;
    int interval_us;
};

/* A zeroed one is full. */
struct allowance {
    int64_t full_at_us;
};

extern const struct rate rate_shard_handshakes;
extern const struct rate rate_origin_handshakes;
extern const struct rate rate_shard_registrations;
extern const struct rate rate_origin_registrations;
extern const struct rate rate_origin_vouchers;
extern const struct rate rate_origin_guesses;
extern const struct rate rate_session_requests;
extern const struct rate rate_player_chat;
extern const struct rate rate_shard_chat;
extern const struct rate rate_player_rooms;
extern const struct rate rate_player_starts;

bool allowance_spend(struct allowance *allowance, const struct rate *rate, int64_t now_ms);
void allowance_refund(struct allowance *allowance, const struct rate *rate);

/* An IPv4 address or an IPv6 /64. */
struct origin {
    LIST_ENTRY(origin) link;
    struct index_entry entry;
    uint8_t prefix[IP_SIZE];
    int players;  /* logged in, or logging in */
    int greeters; /* connections that have yet to log in */
    struct allowance handshakes;
    struct allowance registrations;
    struct allowance vouchers; /* key exchanges that a gateway made on its behalf */
    struct allowance guesses;  /* wrong room passwords and link codes */
};

struct origins {
    LIST_HEAD(, origin) all;
    struct index by_prefix;
};

/* Makes it if need be. It lasts while it counts anything, and at least until the next sweep. */
struct origin *origins_get(struct origins *origins, const struct address *address);
void origins_sweep(struct origins *origins, int64_t now_ms);
