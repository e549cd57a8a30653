/* The shard's half of the handshake. Until a cookie has proved the sender's address it stores
 * nothing and does no key exchange. Owned by the main loop. */
#pragma once

#include <sys/queue.h>

#include "base/index.h"
#include "proto/encoding/codec.h"
#include "proto/transport/datagram.h"
#include "proto/transport/handshake.h"

enum {
    MAX_PENDING_HANDSHAKES = 4096,
    HANDSHAKE_LIFETIME_MS = 10000
};

struct acceptor {
    /* Asked before each key exchange. A refused client hears nothing, and keeps asking. */
    bool (*may_begin)(struct acceptor *acceptor, const struct address *from, int64_t now_ms);

    struct key_pair own_key;
    uint8_t cookie_secret[KEY_SIZE];
    TAILQ_HEAD(, pending_handshake) pending; /* oldest first, which a newcomer evicts when full */
    int pending_count;
    int64_t begun;
    struct index by_hello;
    struct index by_id;
};

void acceptor_init(struct acceptor *acceptor, const struct key_pair *own_key);
void acceptor_destroy(struct acceptor *acceptor);

/* True when this datagram completes a handshake. */
bool acceptor_receive(struct acceptor *acceptor, const struct datagram *datagram, struct sink *sink,
                      struct handshake_result *result);
void acceptor_expire(struct acceptor *acceptor, int64_t now_ms);

/* For handing it to a new binary. */
codec_visitor acceptor_visit;
