/* What the shard asks of the machine and the process: threads, ports, the clock and its files. */
#pragma once

#include "shardd/daemon/daemon_state.h"

/* Fills in the daemon's `host` and `controls`. */
void daemon_host_connect(struct daemon *daemon);

/* Starts to read the game port, which is bound. */
bool daemon_host_listen(struct daemon *daemon, struct error *error);

/* `fd` is the socket that an earlier binary listened on, or -1. */
struct metrics_server *daemon_host_open_metrics(struct daemon *daemon, const char *address, int fd,
                                                struct error *error);
