/* A real hulldown-web beside a real shard, as curl sees it. */
#pragma once

#include "tests/support/process.h"

struct website {
    struct process *process;
    int port;
    const char *url; /* without a slash at its end */
};

struct fetched {
    int status;
    const char *headers;
    const char *body;
};

/* On a free loopback port. The flags may be NULL. */
struct website *website_start(const struct shardd *shardd, const char *const *flags);

/* The path goes as it is. The second takes more of curl's flags. */
struct fetched website_get(const struct website *website, const char *path);
struct fetched website_ask(const struct website *website, const char *path,
                           const char *const *flags);

/* Fails the test unless the status is 200. */
json_t *website_json(const struct website *website, const char *path);
