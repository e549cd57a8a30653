#include "client/session/redial.h"

#include <sodium.h>

#include "base/clock.h"
#include "base/macros.h"
#include "proto/transport/connection.h"

enum {
    /* About as long as a host takes to come back from a power cut. */
    PATIENCE_MS = 300000,

    FIRST_PAUSE_MS = 2000,
    LONGEST_PAUSE_MS = 16000,

    /* A hello costs the shard one hash, so they stay frequent while a seat is likely to be held. */
    FIRST_HELLO_GAP_MS = 125,
    EAGER_HELLO_GAP_MS = 500,
    EAGER_FOR_MS = 60000,
    LONGEST_HELLO_GAP_MS = 2000,
};

/* From half of it to all of it. */
static int jittered(int ms)
{
    return ms - (int)randombytes_uniform((uint32_t)ms / 2);
}

void redial_begin(struct redial *redial, enum redial_cause cause, int grace_s, int64_t now_ms)
{
    if (redial->cause == REDIAL_NONE) {
        int64_t patience_ms = MAX((int64_t)grace_s * MS_PER_S, PATIENCE_MS);
        *redial = (struct redial){.began_ms = now_ms, .gives_up_ms = now_ms + patience_ms};
    }
    redial->cause = MAX(redial->cause, cause);
}

bool redial_outlasts(const struct redial *redial, enum refusal refusal, int64_t now_ms)
{
    if (redial->cause == REDIAL_NONE) {
        return false;
    }

    /* A guest has no key with which to displace their own old connection, which must time out. */
    if (refusal == REFUSAL_NAME_IN_USE) {
        return now_ms - redial->began_ms < SHARD_SILENCE_LIMIT_MS;
    }
    return refusal == REFUSAL_TOO_MANY_HANDSHAKES || refusal == REFUSAL_STORE_BUSY;
}

void redial_pause(struct redial *redial, int64_t now_ms)
{
    redial->pause_ms = CLAMP(2 * redial->pause_ms, FIRST_PAUSE_MS, LONGEST_PAUSE_MS);
    redial->pause_ends_ms = MIN(now_ms + jittered(redial->pause_ms), redial->gives_up_ms);
}

int64_t redial_next_hello_ms(struct redial *redial, bool is_answered, int64_t now_ms)
{
    bool is_eager = is_answered || now_ms - redial->began_ms < EAGER_FOR_MS;
    int longest_ms = is_eager ? EAGER_HELLO_GAP_MS : LONGEST_HELLO_GAP_MS;
    redial->hello_gap_ms = CLAMP(2 * redial->hello_gap_ms, FIRST_HELLO_GAP_MS, longest_ms);
    return now_ms + jittered(redial->hello_gap_ms);
}
