/* A client that an honest shard has brought to some point, for a fuzzer to go on from. */
#pragma once

#include "client/session/client.h"

/* Bits of an input's first byte. */
enum start {
    IN_MATCH = 1,
    ON_LAND = 2,
    INTERPOLATES = 4,
    IN_ROOM = 8,
    IN_ASCII = 16,
    FETCHES = 32,
    IN_CONQUEST = 64
};

struct client *staged_client_new(struct library *library, unsigned start);
