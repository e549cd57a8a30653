/* The `redis` setting. */
#pragma once

#include "base/error.h"

#include <stdbool.h>

enum {
    REDIS_URL_SIZE = 256
};

struct redis_url {
    char address[REDIS_URL_SIZE];
    char user[REDIS_URL_SIZE];     /* "" for the default user */
    char password[REDIS_URL_SIZE]; /* "" for none */
    bool uses_tls;
    char ca_file[REDIS_URL_SIZE]; /* "" to trust the system's authorities */
};

/* No error repeats the text, since it may hold a password. */
bool redis_url_parse(struct redis_url *url, const char *text, struct error *error);
