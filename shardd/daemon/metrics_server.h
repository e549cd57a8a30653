/* /metrics and /healthz, on the main loop. */
#pragma once

#include <event2/event.h>

#include "shardd/shard/shard.h"

enum {
    DEFAULT_METRICS_PORT = 9440
};

struct metrics_server;

struct metrics_server *metrics_server_open(struct event_base *loop, struct shard *shard,
                                           const char *address, int fd, struct error *error);

/* Takes NULL too. */
void metrics_server_close(struct metrics_server *server);

/* The socket that it listens on, or -1 for NULL. A new binary gives it to metrics_server_open(), in
 * place of -1. */
int metrics_server_fd(const struct metrics_server *server);
