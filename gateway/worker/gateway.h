/* hulldown-sshd: the SSH gateway. A supervisor accepts connections and keeps the limits, and a few
 * workers each serve many of them, with the players' games inside. This is what they start from. */
#pragma once

#include <libssh/server.h>

#include "client/assets/library.h"
#include "client/session/state.h"
#include "proto/transport/key.h"
#include "service/proxies.h"

enum {
    DEFAULT_SSH_PORT = 2222,
    DEFAULT_GATEWAY_METRICS_PORT = 9441,
    MAX_WORKERS = 256,
};

struct gateway_options {
    const char *listen;
    const char *metrics_listen; /* or NULL */
    const char *server;
    const char *data;
    const char *gateway_key;
    const char *assets;
    const char *user; /* to become, when started as root */
    int workers;
    int login_seconds;
    int silence_seconds;
    int max_players;
    int max_logins;      /* connections that have yet to log in */
    int max_per_address; /* of each kind; 0 for no limit */
    struct proxies proxies;
};

/* Made once, with whatever rights it was started with. */
struct gateway {
    const struct gateway_options *options;
    ssh_bind bind;              /* holds the host keys */
    struct client_config login; /* its key, and the shard's key and addresses */
    struct library library;
    int listen_fd;
    int metrics_fd; /* or -1 */
};
