/* A private shard on loopback, for playing against bots. It is the real daemon, run as a child with
 * a throwaway data folder, and it ends when the client does. */
#pragma once

#include <sys/types.h>

#include "base/path.h"
#include "client/session/client.h"

struct practice {
    pid_t pid; /* 0 unless it is running */
    struct path folder;
};

/* Blocks until it listens, and fills in the addresses and a key. */
bool practice_start(struct practice *practice, const char *assets_folder,
                    struct client_config *config, struct error *error);
void practice_stop(struct practice *practice);
