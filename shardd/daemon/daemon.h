/* The shard as a process: the event loop, the sockets, the threads and the signals. */
#pragma once

#include "shardd/common/settings.h"

struct daemon_options {
    struct settings_source settings;
    char **arguments; /* the whole command line, for an upgrade */
    const char *data;
    const char *assets;
    const char *listen; /* NULL for every address */
};

/* Runs until it is told to stop. */
bool daemon_run(const struct daemon_options *options, struct error *error);
