/* Accepts connections, keeps their number within the limits, and forks for each. It never reads a
 * byte from a client itself. */
#pragma once

#include "gateway/worker/gateway.h"

/* Runs until SIGTERM, or SIGINT, which also ends its players' sessions. */
void listener_run(const struct gateway *gateway);
