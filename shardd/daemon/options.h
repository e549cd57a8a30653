/* What shardd was started with. */
#pragma once

#include "shardd/common/settings.h"

struct daemon_options {
    struct settings_source settings;
    char **arguments; /* the whole command line, for an upgrade */
    const char *data;
    const char *assets;
    const char *listen; /* NULL for every address */
};
