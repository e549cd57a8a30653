/* Rate limits: how often each thing may happen, and how much of that is left. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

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
extern const struct rate rate_strained_handshakes; /* in its place, while matches need the time */
extern const struct rate rate_origin_handshakes;
extern const struct rate rate_shard_registrations;
extern const struct rate rate_origin_registrations;
extern const struct rate rate_origin_vouchers;
extern const struct rate rate_origin_guesses;
extern const struct rate rate_origin_reports;
extern const struct rate rate_session_requests;
extern const struct rate rate_player_chat;
extern const struct rate rate_shard_chat;
extern const struct rate rate_player_rooms;
extern const struct rate rate_player_starts;
extern const struct rate rate_session_lists;
extern const struct rate rate_shard_lists;
extern const struct rate rate_origin_queries; /* for challenges, and again for answers */
extern const struct rate rate_shard_queries;

bool allowance_spend(struct allowance *allowance, const struct rate *rate, int64_t now_ms);
void allowance_refund(struct allowance *allowance, const struct rate *rate);

/* When it will be full again. */
int64_t allowance_full_ms(const struct allowance *allowance);
