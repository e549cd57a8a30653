/* A TCP relay on loopback for one connection, which makes it far away or slow. */
#pragma once

#include <stdint.h>

struct relay {
    int port;
    const _Atomic int64_t *bytes_down;
};

/* `down_bytes_per_s` may be 0 for no limit. Its queue has no limit, like the worst real links'. */
struct relay relay_start(int to_port, int one_way_ms, int down_bytes_per_s);
