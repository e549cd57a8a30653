/* The player's options, in client.ini in their own folder. */
#pragma once

#include "client/options/options.h"

/* Changes nothing when it fails. A missing file leaves the defaults. */
bool options_load(struct options *options, struct error *error);
bool options_save(const struct options *options, struct error *error);

/* The name that was chosen or, failing that, the user's login name. */
const char *options_player_name(const struct options *options);
