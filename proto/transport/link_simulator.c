#include "proto/transport/link_simulator.h"

#include <string.h>

#include "base/clock.h"
#include "base/config/setting.h"
#include "base/memory.h"
#include "base/text.h"

enum {
    PERCENT = 100,
    MAX_WAITING = 2048,
    /* Long enough for a later datagram or two to overtake. */
    REORDER_DELAY_MS = 80,
};

struct delayed_datagram {
    struct delayed_datagram *next;
    int64_t due_ms;
    struct route route;
    size_t size;
    bool altered;
    uint8_t bytes[];
};

#define FAULT(member) SETTING_AT(struct link_faults, member), SETTING_NUMBER, "0", 0
static const struct setting fault_rows[] = {
    {FAULT(lag), 5000},         {FAULT(jitter), 5000},          {FAULT(loss), 100, PERCENT},
    {FAULT(dup), 100, PERCENT}, {FAULT(reorder), 100, PERCENT}, {FAULT(tamper), 100, PERCENT},
};

bool link_faults_parse(struct link_faults *faults, const char *text, struct error *error)
{
    static const struct setting_table table = {fault_rows, COUNT_OF(fault_rows)};

    char copy[256];
    TEXT_COPY(copy, text);
    *faults = (struct link_faults){0};
    for (char *rest = copy; rest != NULL;) {
        char *value = strsep(&rest, ",");
        char *key = strsep(&value, "=");
        if (value == NULL) {
            return FAIL(error, "expected faults such as lag=100,loss=5, not '%s'", text);
        }
        if (!setting_assign(&table, faults, text_trim(key), text_trim(value), error)) {
            return false;
        }
    }
    return true;
}

static int roll(struct link_simulator *link, int sides)
{
    return (int)(erand48(link->random) * sides);
}

static bool happens(struct link_simulator *link, int chance)
{
    return roll(link, 100 * PERCENT) < chance;
}

static void delay(struct link_simulator *link, const struct route *route, const uint8_t *bytes,
                  size_t size)
{
    const struct link_faults *faults = &link->faults;
    int delay_ms = faults->lag - faults->jitter + roll(link, 2 * faults->jitter + 1);
    if (happens(link, faults->reorder)) {
        delay_ms += 1 + roll(link, REORDER_DELAY_MS);
    }

    struct delayed_datagram *delayed = memory_new(1, sizeof *delayed + size);
    delayed->due_ms = *link->now_ms + MAX(delay_ms, 0);
    delayed->route = *route;
    delayed->size = size;
    memcpy(delayed->bytes, bytes, size);
    if (size > 0 && happens(link, faults->tamper)) {
        int bit = roll(link, (int)size * 8);
        delayed->bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        delayed->altered = true;
    }

    struct delayed_datagram **slot = &link->waiting;
    while (*slot != NULL && (*slot)->due_ms <= delayed->due_ms) {
        slot = &(*slot)->next;
    }
    delayed->next = *slot;
    *slot = delayed;
    link->waiting_count++;
}

static void enter(struct sink *sink, const struct route *route, const uint8_t *bytes, size_t size)
{
    struct link_simulator *link = CONTAINER_OF(sink, struct link_simulator, sink);
    if (link->waiting_count >= MAX_WAITING || happens(link, link->faults.loss)) {
        return;
    }

    delay(link, route, bytes, size);
    if (happens(link, link->faults.dup)) {
        delay(link, route, bytes, size);
    }
}

void link_simulator_init(struct link_simulator *link, const struct link_faults *faults,
                         const int64_t *now_ms, uint64_t seed)
{
    /* Spread out, since neighbouring seeds would start the generator off alike. */
    seed = (seed + 1) * UINT64_C(0x9E3779B97F4A7C15);
    *link = (struct link_simulator){
        .sink.send = enter,
        .faults = *faults,
        .now_ms = now_ms,
        .random = {(unsigned short)(seed >> 16), (unsigned short)(seed >> 32),
                   (unsigned short)(seed >> 48)},
    };
}

void link_simulator_destroy(struct link_simulator *link)
{
    while (link->waiting != NULL) {
        struct delayed_datagram *next = link->waiting->next;
        free(link->waiting);
        link->waiting = next;
    }
    free(link->taken);
    link->taken = NULL;
    link->waiting_count = 0;
}

int64_t link_simulator_due_ms(const struct link_simulator *link)
{
    return link->waiting != NULL ? link->waiting->due_ms : NEVER_MS;
}

bool link_simulator_take(struct link_simulator *link, struct datagram *datagram)
{
    if (link->waiting == NULL || link->waiting->due_ms > *link->now_ms) {
        return false;
    }

    free(link->taken);
    link->taken = link->waiting;
    link->waiting = link->taken->next;
    link->taken_was_altered = link->taken->altered;
    link->waiting_count--;
    *datagram =
        (struct datagram){link->taken->route, *link->now_ms, link->taken->bytes, link->taken->size};
    return true;
}
