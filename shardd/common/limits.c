#include "shardd/common/limits.h"

#include "base/macros.h"

enum {
    US_PER_MS = 1000,
    US_PER_S = 1000000
};

/* docs/limits.md lists these. A key exchange takes about a third of a millisecond, so the first
 * leaves the main loop half of its time under any flood. */
const struct rate rate_shard_handshakes = {200, US_PER_S / 1500};
const struct rate rate_strained_handshakes = {16, US_PER_S / 500};
const struct rate rate_origin_handshakes = {64, US_PER_S / 20};
const struct rate rate_shard_registrations = {10000, US_PER_S / 5};
const struct rate rate_origin_registrations = {64, 30 * US_PER_S};
const struct rate rate_origin_vouchers = {256, US_PER_S / 20};
const struct rate rate_origin_guesses = {20, 5 * US_PER_S};
const struct rate rate_origin_reports = {30, 1200 * US_PER_S};
const struct rate rate_session_requests = {200, US_PER_S / 50};
const struct rate rate_player_chat = {8, US_PER_S};
const struct rate rate_shard_chat = {20, US_PER_S / 4};
const struct rate rate_player_rooms = {12, US_PER_S};
const struct rate rate_player_starts = {12, 2 * US_PER_S};
const struct rate rate_session_lists = {40, US_PER_S / 5};
const struct rate rate_shard_lists = {200, US_PER_S / 1000};
const struct rate rate_origin_queries = {40, US_PER_S / 10};
const struct rate rate_shard_queries = {200, US_PER_S / 1000};

bool allowance_spend(struct allowance *allowance, const struct rate *rate, int64_t now_ms)
{
    int64_t now_us = now_ms * US_PER_MS;
    int64_t full_at_us = MAX(allowance->full_at_us, now_us) + rate->interval_us;
    if (full_at_us - now_us > (int64_t)rate->burst * rate->interval_us) {
        return false;
    }

    allowance->full_at_us = full_at_us;
    return true;
}

void allowance_refund(struct allowance *allowance, const struct rate *rate)
{
    allowance->full_at_us -= rate->interval_us;
}

int64_t allowance_full_ms(const struct allowance *allowance)
{
    return allowance->full_at_us / US_PER_MS;
}
