/* What the gateway tells the client that it starts for an SSH player. It goes through a pipe, so
 * nothing that the player typed is ever on a command line, and no key is in the environment. */
#pragma once

#include "client/session/client.h"
#include "client/session/intent.h"

/* The descriptors that the client inherits. */
enum {
    SSH_LOGIN_FD = 3,
    SSH_LOGIN_ASSETS_FD = 4,
    SSH_LOGIN_PROGRAM_FD = 5
};

#define SSH_LOGIN_ASSETS_PATH "/proc/self/fd/4"

struct ssh_login {
    struct client_config config; /* all but its library */
    enum intent intent;
    char room[NAME_SIZE];
};
