/* What the shard asks of the machine and the process: threads, ports, the clock and its files. */
#pragma once

#include "shardd/daemon/daemon_state.h"

/* Fills in the daemon's `host` and `controls`. */
void daemon_host_connect(struct daemon *daemon);

/* Starts to read the game port, which is bound. */
bool daemon_host_listen(struct daemon *daemon, struct error *error);
