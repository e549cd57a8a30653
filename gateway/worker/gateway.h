/* hulldown-sshd: the SSH gateway. The listener forks for each connection, and that process runs the
 * ordinary terminal client on a pty. So a fault in SSH or ncurses costs one player their screen,
 * and can't stop a match. */
#pragma once

#include <libssh/server.h>

#include "proto/transport/address.h"
#include "proto/transport/key.h"

enum {
    DEFAULT_SSH_PORT = 2222
};

struct gateway_options {
    const char *listen;
    const char *server;
    const char *data;
    const char *gateway_key;
    const char *assets;
    const char *user; /* to become, when started as root */
    int login_seconds;
    int silence_seconds;
    int max_players;
    int max_logins;      /* connections that have yet to log in */
    int max_per_address; /* of each kind; 0 for no limit */
};

/* Made once, with whatever rights it was started with, and never changed. */
struct gateway {
    const struct gateway_options *options;
    ssh_bind bind; /* holds the host keys */
    struct gateway_pass pass;
    struct address_list shard;
    int listen_fd;

    /* Opened ahead, since the unprivileged user may not be able to reach them by their paths. */
    int program_fd;
    int assets_fd;
};

/* Loads the keys, binds the port, and then gives up root. */
bool gateway_open(struct gateway *gateway, const struct gateway_options *options,
                  struct error *error);
void gateway_close(struct gateway *gateway);
