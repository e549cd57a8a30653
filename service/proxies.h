/* The proxies that a daemon believes about who is behind a connection. */
#pragma once

#include "base/process/program.h"
#include "proto/transport/network.h"

enum {
    MAX_PROXY_RANGES = 64
};

/* Zeroed, it has none. */
struct proxies {
    struct network ranges[MAX_PROXY_RANGES];
    int count;
};

/* Adds the value of a --proxy-from. Exits if that is no range, or one too many. */
void proxies_take_flag(struct proxies *proxies, const struct program *program, const char *range);

bool proxies_contain(const struct proxies *proxies, const struct address *peer);
