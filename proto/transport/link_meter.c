#include "proto/transport/link_meter.h"

#include <stdlib.h>

#include "base/macros.h"

enum {
    LOSS_MEMORY = 200, /* datagrams */
    UNMEASURED_TIMEOUT_MS = 250,
    /* In a match an acknowledgement waits for the next snapshot, which may be three ticks away. */
    ANSWER_DELAY_MS = 140,
    LONGEST_TIMEOUT_MS = 1500,
};

void link_meter_add_round_trip(struct link_meter *meter, int round_trip_ms)
{
    /* Queues only add to a round trip, so a far shorter one means that they have cleared. */
    if (!meter->measured || 2 * round_trip_ms < meter->round_trip_ms - 2 * meter->jitter_ms) {
        meter->measured = true;
        meter->round_trip_ms = round_trip_ms;
    }

    meter->jitter_ms = (3 * meter->jitter_ms + abs(round_trip_ms - meter->round_trip_ms)) / 4;
    meter->round_trip_ms = (2 * meter->round_trip_ms + round_trip_ms + 1) / 3;
}

void link_meter_add_datagram(struct link_meter *meter, int64_t advance)
{
    meter->expected += (int)MIN(advance, LOSS_MEMORY);
    meter->arrived++;
    if (meter->expected > LOSS_MEMORY) {
        meter->arrived = (meter->arrived + 1) / 2;
        meter->expected /= 2;
    }
    meter->arrived = MIN(meter->arrived, meter->expected);
}

int link_meter_inbound_loss_percent(const struct link_meter *meter)
{
    int lost = meter->expected - meter->arrived;
    return lost > 0 ? (100 * lost + meter->expected - 1) / meter->expected : 0;
}

int link_meter_loss_percent(const struct link_meter *meter)
{
    return MAX(link_meter_inbound_loss_percent(meter), meter->outbound_loss_percent);
}

int link_meter_timeout_ms(const struct link_meter *meter)
{
    if (!meter->measured) {
        return UNMEASURED_TIMEOUT_MS;
    }
    return MIN(meter->round_trip_ms + 2 * meter->jitter_ms + ANSWER_DELAY_MS, LONGEST_TIMEOUT_MS);
}
