/* The table has a fixed size, so it needs no sweeping and no flood can grow it. Addresses with the
 * same slot share an allowance, and the hash is keyed so that nobody can choose whom to share with.
 */
#include "service/throttle.h"

#include <sodium.h>
#include <stdlib.h>

#include "base/memory.h"

enum {
    SLOTS = 65536
};

struct throttle {
    int burst;
    int interval_ms;
    uint8_t hash_key[crypto_shorthash_KEYBYTES];
    int64_t rested_at_ms[SLOTS]; /* when the slot has its whole burst again */
};

struct throttle *throttle_new(int burst, int interval_ms)
{
    struct throttle *throttle = memory_new(1, sizeof *throttle);
    throttle->burst = burst;
    throttle->interval_ms = interval_ms;
    crypto_shorthash_keygen(throttle->hash_key);
    return throttle;
}

void throttle_free(struct throttle *throttle)
{
    free(throttle);
}

static int64_t *slot_of(struct throttle *throttle, const uint8_t origin[IP_SIZE])
{
    uint64_t hash;
    _Static_assert(sizeof hash == crypto_shorthash_BYTES, "the hash fills a number");
    crypto_shorthash((uint8_t *)&hash, origin, IP_SIZE, throttle->hash_key);

    return &throttle->rested_at_ms[hash % SLOTS];
}

void throttle_charge(struct throttle *throttle, const uint8_t origin[IP_SIZE], int64_t count,
                     int64_t now_ms)
{
    int64_t *slot = slot_of(throttle, origin);
    *slot = MAX(*slot, now_ms) + count * throttle->interval_ms;
}

bool throttle_admit(struct throttle *throttle, const uint8_t origin[IP_SIZE], int64_t now_ms)
{
    int64_t *slot = slot_of(throttle, origin);
    int64_t rested_at_ms = MAX(*slot, now_ms) + throttle->interval_ms;
    if (rested_at_ms - now_ms > (int64_t)throttle->burst * throttle->interval_ms) {
        return false;
    }

    *slot = rested_at_ms;
    return true;
}
