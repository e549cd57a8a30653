/* What shardd was started with. */
#pragma once

#include "room/catalog/catalog.h"
#include "shardd/common/settings.h"

struct daemon_options {
    struct settings_source settings;
    char **arguments; /* the whole command line, for an upgrade */
    const char *data;
    const char *assets; /* NULL to go by the settings */
    const char *listen; /* NULL for every address */
};

/* Reads the settings, and the assets that they name. NULL if either has a mistake. */
struct catalog *options_load(const struct daemon_options *options, struct settings *settings,
                             struct error *error);
