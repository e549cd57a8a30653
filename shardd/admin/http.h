/* /metrics and /healthz, on the main loop. */
#pragma once

#include <event2/event.h>

#include "shardd/shard.h"

enum {
    DEFAULT_METRICS_PORT = 9440
};

struct http_server;

struct http_server *http_server_open(struct event_base *loop, struct shard *shard,
                                     const char *address, struct error *error);

/* Takes NULL too. */
void http_server_close(struct http_server *server);
