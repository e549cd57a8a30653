#include "gateway/supervisor/gateway_metrics.h"

#include "service/metrics_text.h"

static void print(FILE *out, void *context)
{
    const struct pool *pool = context;
    const struct admission *admission = pool->admission;
    const int64_t *refusals = admission->turned_away;
    struct hosting_figures figures = pool_figures(pool);

    const struct metric metrics[] = {
        {"gateway_connections", "SSH connections that are open", "{state=\"logging_in\"}",
         admission->count - admission->logged_in_count},
        {"gateway_connections", NULL, "{state=\"logged_in\"}", admission->logged_in_count},
        {"gateway_connections_total", "SSH connections that were given to a worker", "",
         (int64_t)admission->accepted},
        {"gateway_refusals_total", "Connections that were turned away", "{reason=\"logins\"}",
         refusals[TURN_AWAY_LOGINS]},
        {"gateway_refusals_total", NULL, "{reason=\"rate\"}", refusals[TURN_AWAY_TOO_OFTEN]},
        {"gateway_refusals_total", NULL, "{reason=\"full\"}", refusals[TURN_AWAY_FULL]},
        {"gateway_refusals_total", NULL, "{reason=\"overloaded\"}", refusals[TURN_AWAY_OVERLOADED]},
        {"gateway_refusals_total", NULL, "{reason=\"proxy_header\"}",
         refusals[TURN_AWAY_PROXY_HEADER]},
        {"gateway_games", "Players whose game is running", "", figures.games},
        {"gateway_slow_links", "Players whose link is too slow for the full picture", "",
         figures.thin_games},
        {"gateway_frames_total", "Frames that were sent", "", figures.frames},
        {"gateway_frames_skipped_total", "Frames that were not drawn, since a player was behind",
         "", figures.frames_skipped},
        {"gateway_sent_bytes_total", "Bytes of frames, before encryption", "", figures.bytes_sent},
        {"gateway_workers", "Workers that take connections", "", pool_count_running(pool)},
        {"gateway_worker_losses_total", "Workers that had to be replaced", "", pool->losses},
    };
    metrics_text_print(out, metrics, COUNT_OF(metrics));
}

static bool check_health(void *pool, struct error *error)
{
    return pool_count_running(pool) > 0 || FAIL(error, "no worker is running");
}

struct metrics_source gateway_metrics_source(struct pool *pool)
{
    return (struct metrics_source){print, check_health, pool, "--metrics-listen",
                                   DEFAULT_GATEWAY_METRICS_PORT};
}
