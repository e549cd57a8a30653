/* What a run measured. */
#pragma once

#include "client/net/link.h"

enum {
    HISTOGRAM_BUCKETS = 60000
};

/* Of whole numbers from 0. Larger ones count in the last bucket. */
struct histogram {
    int64_t total;
    uint32_t buckets[HISTOGRAM_BUCKETS];
};

struct figures {
    int players;
    int joined;
    int dropped;
    int arrived;
    int played;
    char trouble[1024]; /* the first reason for either going wrong */
    double seconds;

    int64_t orders;
    int64_t orders_taken;
    int64_t orders_moved;
    int64_t snapshots;
    int64_t corrected;
    int64_t longest_gap_ms;
    int64_t bytes_down;
    int64_t bytes_up;
    int64_t rounds_saved;
    int64_t rejected_datagrams;
    int64_t altered_datagrams;
    int64_t altered_accepted;
    int64_t refused_matches;
    int64_t refused_logins;
    int64_t unanswered_logins;

    struct histogram join_ms;
    struct histogram lead_ms;
    struct histogram enemy_error; /* in hundredths of a unit */
};

void histogram_add(struct histogram *histogram, double value);

/* Takes the link's counts, and zeroes them. */
void figures_add_traffic(struct figures *figures, struct link *link);
void figures_print(const struct figures *figures, bool as_json);
