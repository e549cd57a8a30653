/* A real shard with its SSH gateway in front. */
#pragma once

#include "tests/support/process.h"

struct site {
    struct shardd *shardd;
    struct process *gateway;
    const char *port;
};

/* Its matches begin without a wait or a freeze. Either list of flags may be NULL. */
struct site *site_start(const char *const *shard_flags, const char *const *gateway_flags);
void site_start_gateway(struct site *site, const char *const *flags);

/* An OpenSSH command line, with none of the settings, keys or agent of whoever runs the tests. */
const char *const *site_ssh(const struct site *site, const char *name, const char *const *flags,
                            const char *const *command);

/* Makes a key pair in the scratch folder, and returns the path of its private half. */
const char *site_new_key(const char *name, const char *type);
