#include "tests/bench/load/figures.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>

void histogram_add(struct histogram *histogram, double value)
{
    histogram->buckets[(int)fmax(0, fmin(ceil(value), HISTOGRAM_BUCKETS - 1))]++;
    histogram->total++;
}

static double percentile(const struct histogram *histogram, int percent)
{
    int64_t wanted = (histogram->total * percent + 99) / 100;
    int value = 0;
    for (int64_t seen = histogram->buckets[0]; seen < wanted; seen += histogram->buckets[value]) {
        value++;
    }
    return value;
}

void figures_add_traffic(struct figures *figures, struct link *link)
{
    figures->bytes_down += link->bytes_received;
    figures->bytes_up += link->bytes_sent;
    link->bytes_received = 0;
    link->bytes_sent = 0;
}

static double share(int64_t part, int64_t whole)
{
    return whole > 0 ? (double)part / (double)whole : 0;
}

void figures_print(const struct figures *figures, bool as_json)
{
    double player_seconds = figures->seconds * MAX(figures->joined, 1);
    const struct {
        const char *key;
        double value;
        bool whole;
    } rows[] = {
        {"players", figures->players, true},
        {"joined", figures->joined, true},
        {"dropped", figures->dropped, true},
        {"join_ms_p99", percentile(&figures->join_ms, 99), true},
        {"join_ms_max", percentile(&figures->join_ms, 100), true},
        {"orders", (double)figures->orders, true},
        {"orders_on_tick_share",
         share(figures->orders_taken - figures->orders_moved, figures->orders_taken)},
        {"corrected_share", share(figures->corrected, figures->snapshots)},
        {"lead_ms_p50", percentile(&figures->lead_ms, 50), true},
        {"enemy_error_p95", percentile(&figures->enemy_error, 95) / 100},
        {"longest_gap_ms", (double)figures->longest_gap_ms, true},
        {"down_bytes_per_player_s", (double)figures->bytes_down / player_seconds},
        {"up_bytes_per_player_s", (double)figures->bytes_up / player_seconds},
        {"rounds_saved", (double)figures->rounds_saved, true},
        {"rejected_datagrams", (double)figures->rejected_datagrams, true},
        {"altered_datagrams", (double)figures->altered_datagrams, true},
        {"altered_accepted", (double)figures->altered_accepted, true},
        {"arrived", figures->arrived, true},
        {"played", figures->played, true},
        {"refused_matches", (double)figures->refused_matches, true},
        {"refused_logins", (double)figures->refused_logins, true},
        {"unanswered_logins", (double)figures->unanswered_logins, true},
    };

    json_t *object = json_object();
    for (int i = 0; i < COUNT_OF(rows); i++) {
        json_object_set_new(object, rows[i].key,
                            rows[i].whole ? json_integer((json_int_t)rows[i].value)
                                          : json_real(rows[i].value));
        if (!as_json) {
            printf(rows[i].whole ? "%-24s %.0f\n" : "%-24s %.4f\n", rows[i].key, rows[i].value);
        }
    }
    if (as_json) {
        json_dumpf(object, stdout, JSON_REAL_PRECISION(6));
        putchar('\n');
    }
    json_decref(object);
}
