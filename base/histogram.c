#include "base/histogram.h"

const int32_t duration_bounds_us[DURATION_BUCKETS - 1] = {
    25, 50, 100, 250, 500, 1000, 2000, 3000, 5000, 10000, 33000, 100000, 333000};

void duration_histogram_add(struct duration_histogram *histogram, int64_t ns)
{
    duration_histogram_add_many(histogram, ns, 1);
}

void duration_histogram_add_many(struct duration_histogram *histogram, int64_t ns, int count)
{
    int bucket = 0;
    while (bucket < DURATION_BUCKETS - 1 && ns > (int64_t)duration_bounds_us[bucket] * 1000) {
        bucket++;
    }

    histogram->counts[bucket] += count;
    histogram->sum_ns += ns * count;
}
