#include "shardd/admin/metrics.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "base/clock.h"
#include "service/metrics_text.h"

static void print_numbers(FILE *out, const struct shard *shard)
{
    const struct counters *counted = &shard->context.counters;
    const struct udp_traffic *traffic = &counted->traffic;
    const struct load *load = &shard->context.load;
    int connected = players_count_connected(&shard->players);

    const struct metric metrics[] = {
        {"build_info", "The running version.", "{version=\"" HULLDOWN_VERSION "\"}", 1},
        {"open", "Whether the shard admits players.", "", shard->context.stage == SHARD_OPEN},
        {"players", "People who are connected.", "", connected},
        {"seats_held", "People whose place waits for them.", "", shard->players.count - connected},
        {"rooms", "Rooms, with or without a match.", "", shard->rooms.count},
        {"matches_running", "Match threads.", "", shard->rooms.match_count},
        {"unsaved_rounds", "Results that wait for the database.", "", shard->rounds.unsaved},
        {"store_stalled", "Whether writes are failing.", "", store_is_stalled(shard->store)},
        {"overloaded", "Whether load has it refuse new matches.", "", load_is_overloaded(load)},
        {"load_level", "0 admits all, 1 refuses new matches, and 2 logins too.", "", load->level},
        {"load_busy_percent", "Of the processor time to be had; 0 with few matches.", "",
         load->busy_percent},
        {"load_level_changes_total", "Changes of the load level.", "", load->level_changes},
        {"orders_total", "Players' orders, by the tick on which they acted.", "{tick=\"own\"}",
         counted->matches.orders_on_tick},
        {"orders_total", NULL, "{tick=\"other\"}", counted->matches.orders_moved},
        {"logins_total", "Logins that succeeded.", "", counted->logins},
        {"links_lost_total", "Players who went without leaving.", "", counted->links_lost},
        {"matches_started_total", "Matches that began.", "", counted->matches_started},
        {"rounds_saved_total", "Results that were committed.", "", counted->rounds_saved},
        {"rounds_lost_total", "Results that never will be.", "", counted->rounds_lost},
        {"webhook_posts_total", "Tries at posting an event.", "{outcome=\"taken\"}",
         counted->posts_made},
        {"webhook_posts_total", NULL, "{outcome=\"failed\"}", counted->posts_failed},
        {"status_queries_total", "Server lists' queries, by what they got.", "{reply=\"answer\"}",
         counted->queries_answered},
        {"status_queries_total", NULL, "{reply=\"challenge\"}", counted->queries_challenged},
        {"status_queries_total", NULL, "{reply=\"none\"}", counted->queries_over_limit},
        {"datagrams_total", "UDP datagrams.", "{direction=\"in\"}", traffic->datagrams_in},
        {"datagrams_total", NULL, "{direction=\"out\"}", traffic->datagrams_out},
        {"traffic_bytes_total", "UDP payload.", "{direction=\"in\"}", traffic->bytes_in},
        {"traffic_bytes_total", NULL, "{direction=\"out\"}", traffic->bytes_out},
        {"dropped_datagrams_total", "Datagrams that the shard dropped.",
         "{reason=\"no_connection\"}", counted->stray_datagrams},
        {"dropped_datagrams_total", NULL, "{reason=\"altered_or_repeated\"}",
         counted->unopened_datagrams + counted->matches.unopened_datagrams},
        {"dropped_datagrams_total", NULL, "{reason=\"over_quota\"}", counted->datagrams_over_quota},
        {"dropped_datagrams_total", NULL, "{reason=\"send_failed\"}", traffic->unsent},
        {"dropped_datagrams_total", NULL, "{reason=\"socket_full\"}", counted->socket_overflows},
    };
    metrics_text_print(out, metrics, COUNT_OF(metrics));
}

static void print_refusals(FILE *out, const struct counters *counters)
{
    metrics_text_heading(out, "refusals_total", "counter",
                         "Refused requests and logins, and dismissals.");
    for (enum refusal refusal = REFUSAL_NONE + 1; refusal < REFUSAL_COUNT; refusal++) {
        fputs("hulldown_refusals_total{reason=\"", out);
        for (const char *letter = refusal_name(refusal); *letter != '\0'; letter++) {
            fputc(tolower((unsigned char)*letter), out);
        }
        fprintf(out, "\"} %" PRId64 "\n", counters->refusals[refusal]);
    }
}

static void print_histogram(FILE *out, const char *name, const char *help,
                            const struct duration_histogram *histogram)
{
    int64_t count = 0;
    metrics_text_heading(out, name, "histogram", help);
    for (int i = 0; i < DURATION_BUCKETS - 1; i++) {
        count += histogram->counts[i];
        fprintf(out, "hulldown_%s_bucket{le=\"%g\"} %" PRId64 "\n", name,
                duration_bounds_us[i] / 1e6, count);
    }

    count += histogram->counts[DURATION_BUCKETS - 1];
    fprintf(out, "hulldown_%s_bucket{le=\"+Inf\"} %" PRId64 "\n", name, count);
    fprintf(out, "hulldown_%s_sum %.9f\n", name, (double)histogram->sum_ns / NS_PER_S);
    fprintf(out, "hulldown_%s_count %" PRId64 "\n", name, count);
}

void metrics_print(FILE *out, const struct shard *shard)
{
    const struct match_meters *meters = &shard->context.counters.matches;
    print_numbers(out, shard);
    print_refusals(out, &shard->context.counters);
    print_histogram(out, "tick_duration_seconds", "From a tick's start to its last datagram.",
                    &meters->tick_time);
    print_histogram(out, "tick_lateness_seconds", "From when a tick was due to its start.",
                    &meters->tick_lateness);
    print_histogram(out, "socket_wait_seconds", "The most that a datagram lay unread, under load.",
                    &shard->context.counters.socket_wait);
}

bool metrics_check_health(const struct shard *shard, struct error *error)
{
    const struct room *stuck = rooms_find_stuck(&shard->rooms);
    if (stuck != NULL) {
        return FAIL(error, "the match in room %d is stuck", stuck->id);
    }
    if (!shard->controls->check_files(shard->controls, error)) {
        return false;
    }
    if (store_is_stalled(shard->store)) {
        return FAIL(error, "the database is not taking writes");
    }
    if (shard->context.stage != SHARD_OPEN) {
        return FAIL(error, "the shard is draining or stopped");
    }

    const struct load *load = &shard->context.load;
    return !load_is_overloaded(load) ||
           FAIL(error, "the shard is overloaded, and %s", load_level_words(load->level));
}
