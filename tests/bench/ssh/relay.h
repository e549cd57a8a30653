/* A TCP relay on loopback for one connection, which makes it far away or slow. */
#pragma once

struct relay {
    int port;
};

/* `down_bytes_per_s` may be 0 for no limit. Its queue has no limit, like the worst real links'. */
struct relay relay_start(int to_port, int one_way_ms, int down_bytes_per_s);
