#include "client/match/match_clock.h"

#include <math.h>

#include "proto/encoding/bits.h"
#include "room/sync/input.h"

enum {
    MEMORY_REPORTS = 8,
    SPARE_MS = 6,
    MAX_MARGIN_MS = 60,
    /* One report this far off is a hiccup. Several in a row mean that the path has changed. */
    OUTLIER_MS = 120,
    OUTLIERS_TO_BELIEVE = 3,
    JUMP_MS = 150,
    DRIFT_PERCENT = 6,
};

static double target_offset_ms(const struct match_clock *clock)
{
    return clock->transit_ms + fmin(SPARE_MS + 2 * clock->spread_ms, MAX_MARGIN_MS);
}

void match_clock_report(struct match_clock *clock, uint16_t offset_ms, int32_t tick, int64_t now_ms)
{
    double error_ms =
        (double)bits_widen(offset_ms, 16, tick_to_ms(tick) - now_ms) - clock->transit_ms;
    bool is_outlier = fabs(error_ms) > OUTLIER_MS + 2 * clock->spread_ms;
    clock->outliers = is_outlier ? clock->outliers + 1 : 0;

    if (clock->reports == 0 || clock->outliers == OUTLIERS_TO_BELIEVE) {
        *clock = (struct match_clock){
            .reports = 1, .transit_ms = clock->transit_ms + error_ms, .steered_ms = now_ms};
        clock->offset_ms = target_offset_ms(clock);
    } else if (!is_outlier) {
        if (clock->reports < MEMORY_REPORTS) {
            clock->reports++;
        }
        clock->transit_ms += error_ms / clock->reports;
        clock->spread_ms += (fabs(error_ms) - clock->spread_ms) / clock->reports;
    }
}

double match_clock_read(struct match_clock *clock, int64_t now_ms)
{
    double wrong_ms = target_offset_ms(clock) - clock->offset_ms;
    double most_ms = fabs(wrong_ms) > JUMP_MS
                         ? fabs(wrong_ms)
                         : (double)(now_ms - clock->steered_ms) * DRIFT_PERCENT / 100;
    clock->offset_ms += fmax(-most_ms, fmin(wrong_ms, most_ms));
    clock->steered_ms = now_ms;
    return ((double)now_ms + clock->offset_ms) * TICKS_PER_S / 1000;
}

double match_clock_lead_ms(const struct match_clock *clock, int round_trip_ms)
{
    return clock->offset_ms - clock->transit_ms + round_trip_ms / 2.0;
}
