/* The header of HAProxy's PROXY protocol, versions 1 and 2, in which a load balancer says whose
 * connection it is passing on. */
#pragma once

#include "gateway/ssh/ssh_peer.h"

enum {
    /* Version 2 may carry more than addresses, such as a cloud's id of its endpoint. */
    MAX_PROXY_HEADER = 1024
};

enum proxy_reading {
    PROXY_INCOMPLETE, /* every byte so far is part of it */
    PROXY_INVALID,
    PROXY_COMPLETE,
};

/* Once it is complete, sets `*size` to the header's. `*arrival` is changed only if the header has
 * addresses, which that of a health check doesn't. */
enum proxy_reading proxy_header_read(const uint8_t *bytes, size_t *size, struct arrival *arrival);
