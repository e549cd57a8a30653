/* Durations counted into fixed buckets. Any thread may add and read. */
#pragma once

#include <stdint.h>

enum {
    DURATION_BUCKETS = 14
};

/* The most that each bucket takes. The last takes all the rest. */
extern const int32_t duration_bounds_us[DURATION_BUCKETS - 1];

struct duration_histogram {
    _Atomic int64_t counts[DURATION_BUCKETS];
    _Atomic int64_t sum_ns;
};

void duration_histogram_add(struct duration_histogram *histogram, int64_t ns);
void duration_histogram_add_many(struct duration_histogram *histogram, int64_t ns, int count);
