/* The process: its port, the games' thread, which is the main one, and the server's. */
#pragma once

#include "base/error.h"
#include "web/http/visitors.h"

enum {
    DEFAULT_WEB_PORT = 8080
};

struct web_options {
    const char *listen;
    const char *server;
    const char *shard_data;
    const char *gateway_key;
    const char *assets;
    const char *files; /* the folder with templates/, static/ and vendor/ */
    int ssh_port;
    int max_connections;
    int max_players;
    struct visitor_rules visitors;
};

/* Until it is told to stop. */
bool web_run(const struct web_options *options, struct error *error);
