#include "shardd/sessions/origin.h"

#include <string.h>

#include "base/macros.h"
#include "base/memory.h"

struct origin *origins_get(struct origins *origins, const struct address *address)
{
    uint8_t prefix[IP_SIZE];
    address_origin(address, prefix);

    struct origin *origin = index_find(&origins->by_prefix, prefix, sizeof prefix);
    if (origin == NULL) {
        origin = memory_new(1, sizeof *origin);
        memcpy(origin->prefix, prefix, sizeof prefix);
        index_add(&origins->by_prefix, &origin->entry, origin->prefix, sizeof prefix, origin);
        LIST_INSERT_HEAD(&origins->all, origin, link);
    }
    return origin;
}

/* When all of its allowances are full again. */
static int64_t rested_ms(const struct origin *origin)
{
    const struct allowance *const all[] = {&origin->handshakes, &origin->vouchers,
                                           &origin->registrations, &origin->guesses,
                                           &origin->reports};
    int64_t latest_ms = 0;
    for (int i = 0; i < COUNT_OF(all); i++) {
        latest_ms = MAX(latest_ms, allowance_full_ms(all[i]));
    }
    return latest_ms;
}

void origins_sweep(struct origins *origins, int64_t now_ms)
{
    struct origin *next;
    for (struct origin *origin = LIST_FIRST(&origins->all); origin != NULL; origin = next) {
        next = LIST_NEXT(origin, link);
        if (origin->players == 0 && origin->anonymous == 0 && rested_ms(origin) <= now_ms) {
            index_remove(&origins->by_prefix, &origin->entry);
            LIST_REMOVE(origin, link);
            free(origin);
        }
    }
}
