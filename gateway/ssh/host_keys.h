/* The keys by which clients know the gateway, and the algorithms that it offers them. */
#pragma once

#include <libssh/server.h>

#include "base/error.h"

/* Gives the bind the keys in a folder, after making any that are missing, and logs their
 * fingerprints. Only the Ed25519 key is needed; trouble with another is a warning. */
bool host_keys_load(ssh_bind bind, const char *folder, struct error *error);
