/* Measures a connection's round trip, jitter and loss. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct link_meter {
    bool measured;
    int round_trip_ms; /* smoothed */
    int jitter_ms;     /* the usual distance of one round trip from that */
    int expected;      /* of the peer's recent datagrams */
    int arrived;
    int outbound_loss_percent; /* as the peer reports it */
};

void link_meter_add_round_trip(struct link_meter *meter, int round_trip_ms);

/* Counts a datagram whose counter was `advance` past the highest before it, or 0 if it came late.
 */
void link_meter_add_datagram(struct link_meter *meter, int64_t advance);

int link_meter_inbound_loss_percent(const struct link_meter *meter);

/* Of the worse direction. */
int link_meter_loss_percent(const struct link_meter *meter);

/* How long to wait for an answer before asking again. */
int link_meter_timeout_ms(const struct link_meter *meter);
