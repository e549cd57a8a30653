/* What is counted and limited for each address that connections come from. */
#pragma once

#include <sys/queue.h>

#include "base/index.h"
#include "proto/transport/address.h"
#include "shardd/common/limits.h"

/* An IPv4 address or an IPv6 /64. */
struct origin {
    LIST_ENTRY(origin) link;
    struct index_entry entry;
    uint8_t prefix[IP_SIZE];
    int players;   /* logged in, or logging in */
    int anonymous; /* its other connections */
    struct allowance handshakes;
    struct allowance registrations;
    struct allowance vouchers; /* key exchanges that a gateway made on its behalf */
    struct allowance guesses;  /* wrong room passwords and link codes */
    struct allowance reports;
};

struct origins {
    LIST_HEAD(, origin) all;
    struct index by_prefix;
};

/* Makes it if need be. It lasts while it counts anything, and at least until the next sweep. */
struct origin *origins_get(struct origins *origins, const struct address *address);
void origins_sweep(struct origins *origins, int64_t now_ms);
