/* A login straight from the command line, with no screen: for --check and --bot. */
#pragma once

#include "client/native/launch.h"
#include "client/net/link.h"
#include "client/options/options.h"

struct bare_login {
    struct options options;
    struct library library;
    const char *address; /* as it was typed, or the player's home shard */
    struct link link;
};

/* Begins to connect. `config` need only say what kind of login it is, and how it fetches assets.
 * After a failure there is nothing to close. */
bool bare_login_open(struct bare_login *login, const struct launch *launch,
                     struct client_config config, struct error *error);
void bare_login_close(struct bare_login *login);
