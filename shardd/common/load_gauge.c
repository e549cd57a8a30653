#include "shardd/common/load_gauge.h"

#include "base/clock.h"
#include "base/macros.h"

enum {
    /* A tick. An order that waits for two is moved off its own, so this warns before that. */
    LATE_US = 33000,
    LATE_PERCENT = 5,

    /* The scheduler gives a shard at least this much of its cores, however busy others are. */
    ASSURED_PERCENT = 40,
};

static void add_up(const struct duration_histogram *histogram, int64_t *all, int64_t *late)
{
    for (int i = 0; i < DURATION_BUCKETS; i++) {
        int64_t count = histogram->counts[i];
        *all += count;
        if (i > 0 && duration_bounds_us[i - 1] >= LATE_US) {
            *late += count;
        }
    }
}

static bool is_too_many(int64_t late, int64_t all)
{
    return late * 100 > all * LATE_PERCENT;
}

static int busy_percent(const struct load_totals *last, const struct load_totals *now)
{
    int64_t whole_ns = (now->at_ms - last->at_ms) * NS_PER_MS * now->usage.cores;
    int64_t used_ns = now->usage.used_ns - last->usage.used_ns;
    int64_t available_ns = whole_ns;
    if (now->usage.knows_idle && last->usage.knows_idle) {
        int64_t idle_ns = now->usage.idle_ns - last->usage.idle_ns;
        available_ns = CLAMP(used_ns + idle_ns, whole_ns * ASSURED_PERCENT / 100, whole_ns);
    }
    return available_ns > 0 ? (int)MIN(used_ns * 100 / available_ns, 100) : 0;
}

/* Orders that were moved off their tick don't count here. A bad link moves them too, and a client
 * can do so at will, so they would let a few players close the shard. */
bool load_gauge_read(struct load_gauge *gauge, const struct counters *counters, struct host *host,
                     int64_t now_ms, struct load_reading *reading)
{
    struct load_totals now = {.at_ms = now_ms};
    host->read_usage(host, &now.usage);
    add_up(&counters->matches.tick_lateness, &now.ticks, &now.late_ticks);
    add_up(&counters->socket_wait, &now.datagrams, &now.late_datagrams);
    now.datagrams += counters->socket_overflows;
    now.late_datagrams += counters->socket_overflows;

    struct load_gauge before = *gauge;
    const struct load_totals *last = &before.last;
    *gauge = (struct load_gauge){true, now};
    if (!before.is_running) {
        return false;
    }

    reading->busy_percent = busy_percent(last, &now);
    reading->is_late =
        is_too_many(now.late_ticks - last->late_ticks, now.ticks - last->ticks) ||
        is_too_many(now.late_datagrams - last->late_datagrams, now.datagrams - last->datagrams);
    return true;
}
