/* The host for a remote player whose game runs inside a server. It uses no socket and no file:
 * datagrams go out through the caller's sink, and the caller brings those that arrive. */
#pragma once

#include "client/ui/app.h"

struct sink_host {
    struct app_host host;
    struct client_config config;
    struct sink *sink;
};

/* The app supplies the name and the code. The config's library must outlive the app. */
void sink_host_init(struct sink_host *host, const struct client_config *config, struct sink *sink);
