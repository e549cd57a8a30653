/* Serves a daemon's /metrics and /healthz, on its event loop. */
#pragma once

#include <event2/event.h>
#include <stdio.h>

#include "base/error.h"

struct metrics_source {
    void (*print)(FILE *out, void *context);

    /* If it isn't healthy, the error says why. */
    bool (*check_health)(void *context, struct error *error);
    void *context;
    const char *setting; /* that gave the address, for errors */
    int default_port;
};

struct metrics_server;

/* `fd` is a socket that is bound already, or -1. */
struct metrics_server *metrics_server_open(struct event_base *loop,
                                           const struct metrics_source *source, const char *address,
                                           int fd, struct error *error);

/* Takes NULL too. */
void metrics_server_close(struct metrics_server *server);

/* The socket that it listens on, or -1 for NULL. */
int metrics_server_fd(const struct metrics_server *server);
