/* How good the link to the shard is. */
#pragma once

#include "proto/transport/connection.h"

struct link_status {
    bool is_measured;
    bool is_poor;
    int ping_ms;
    int loss_percent;
};

struct link_status link_status_of(const struct link_meter *meter);
