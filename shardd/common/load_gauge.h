/* Turns the shard's running totals into readings of its load. Owned by the main loop. */
#pragma once

#include "shardd/common/counters.h"
#include "shardd/common/host.h"
#include "shardd/common/load.h"

struct load_totals {
    int64_t at_ms;
    int64_t ticks;
    int64_t late_ticks;
    int64_t datagrams;
    int64_t late_datagrams;
    struct host_usage usage;
};

struct load_gauge {
    bool is_running;
    struct load_totals last;
};

/* Fills in `is_late` and `busy_percent`. False the first time, when there is nothing to compare. */
bool load_gauge_read(struct load_gauge *gauge, const struct counters *counters, struct host *host,
                     int64_t now_ms, struct load_reading *reading);
