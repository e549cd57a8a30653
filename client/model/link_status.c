#include "client/model/link_status.h"

enum {
    POOR_PING_MS = 200,
    POOR_LOSS_PERCENT = 10
};

struct link_status link_status_of(const struct link_meter *meter)
{
    int loss = link_meter_loss_percent(meter);
    return (struct link_status){
        .is_measured = meter->measured,
        .is_poor = meter->round_trip_ms >= POOR_PING_MS || loss >= POOR_LOSS_PERCENT,
        .ping_ms = meter->round_trip_ms,
        .loss_percent = loss,
    };
}
