/* The client's clock in match time, which runs just far enough ahead of the server's that an order
 * sent now arrives before its tick.
 *
 * The server reports the match time at which an input arrived, less that input's stamp. That says
 * nothing about how this clock was set when it was sent, so steering by it can't oscillate. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct match_clock {
    int reports;
    int outliers;      /* in a row */
    double transit_ms; /* local time plus this is the match time at which a datagram arrives */
    double spread_ms;  /* the usual distance of one report from that */
    double offset_ms;  /* local time plus this is the clock */
    int64_t steered_ms;
};

/* `tick` is that of the snapshot which carried the report. */
void match_clock_report(struct match_clock *clock, uint16_t offset_ms, int32_t tick,
                        int64_t now_ms);

/* In ticks. It drifts toward where it should be, and jumps only when far off. */
double match_clock_read(struct match_clock *clock, int64_t now_ms);

/* How far it is ahead of the server's. */
double match_clock_lead_ms(const struct match_clock *clock, int round_trip_ms);
