/* What the gateway tells the client that it starts for an SSH player. It goes through a pipe, so
 * nothing that the player typed is ever on a command line, and no key is in the environment. */
#pragma once

#include "client/session/client.h"

/* The descriptors that the client inherits. */
enum {
    TICKET_FD = 3,
    TICKET_ASSETS_FD = 4,
    TICKET_PROGRAM_FD = 5
};

#define TICKET_ASSETS_PATH "/proc/self/fd/4"

/* What to do once logged in. */
enum errand {
    ERRAND_NONE,
    ERRAND_QUICK,
    ERRAND_ROOM,
    ERRAND_PRACTICE,
    ERRAND_WATCH
};

struct ticket {
    struct client_config config; /* all but its library */
    enum errand errand;
    char room[NAME_SIZE];
};
