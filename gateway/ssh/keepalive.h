/* Tells a peer who is only quiet from one who has gone. */
#pragma once

#include <libssh/server.h>
#include <stdbool.h>
#include <stdint.h>

struct keepalive {
    int64_t silence_limit_ms;
    uint64_t heard_bytes;
    int64_t heard_ms;
    bool has_asked; /* since `heard_ms` */
};

struct keepalive keepalive_start(int silence_limit_s, int64_t now_ms);

/* Takes the count of all bytes received, and asks a quiet peer for a sign of life. The session must
 * not be blocking. Returns false once the peer has been silent for the whole limit. */
bool keepalive_check(struct keepalive *keepalive, ssh_session ssh, uint64_t received_bytes,
                     int64_t now_ms);

/* When to check again, if nothing is received. */
int64_t keepalive_due_ms(const struct keepalive *keepalive);
