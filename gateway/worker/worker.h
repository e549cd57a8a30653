/* A process that serves the connections which the supervisor sends it. Without a supervisor it
 * takes no more, and ends with its last player. SIGTERM and SIGINT end their games. */
#pragma once

#include "gateway/worker/gateway.h"

/* Both of those signals must be blocked. Returns an exit status. */
int worker_run(struct gateway *gateway, int control_fd);
