/* The way to Redis. The daemon has a real connection behind it, and tests a simulated one. */
#pragma once

#include "proto/transport/address.h"

/* Gets NULL if Redis didn't answer. */
typedef void redis_handler(void *context, const char *answer);

struct redis_port {
    /* Runs redis.lua with this argument. The handler is called once, perhaps at once. */
    void (*ask)(struct redis_port *port, const char *question, redis_handler *handle,
                void *context);

    /* Where players reach this shard, if `public_address` doesn't say. */
    char address[ADDRESS_TEXT_SIZE];

    /* Its last error since it last answered, or "". */
    char complaint[128];
};
