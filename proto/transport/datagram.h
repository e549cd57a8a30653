/* Datagrams as the protocol code sees them: bytes, a route and a sink to send them to, but no
 * socket. That is what lets tests run everything on a simulated link. */
#pragma once

#include "proto/transport/address.h"

enum {
    MAX_DATAGRAM = 1100
};

struct route {
    struct address remote;
    /* The local address that the peer sent to, which answers use. All zero lets the kernel pick. */
    uint8_t local_ip[IP_SIZE];
};

struct datagram {
    struct route route;
    int64_t arrived_ms;
    uint8_t *bytes; /* decrypted in place */
    size_t size;
};

/* Embedded in a sender, such as a socket. A datagram that can't be sent is lost like any other. */
struct sink {
    void (*send)(struct sink *sink, const struct route *route, const uint8_t *bytes, size_t size);
};
