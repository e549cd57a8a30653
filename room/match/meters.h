/* What all matches count together. Any thread may add and read. */
#pragma once

#include "base/histogram.h"

struct match_meters {
    struct duration_histogram tick_time;
    struct duration_histogram tick_lateness;
    _Atomic int64_t orders_on_tick;
    _Atomic int64_t orders_moved;
    _Atomic int64_t unopened_datagrams;
};
