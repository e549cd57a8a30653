/* The client's half of the handshake. It tries all of a shard's addresses at once, and goes on with
 * the first that answers. */
#pragma once

#include "proto/transport/datagram.h"
#include "proto/transport/handshake.h"

struct dialer {
    struct noise noise;
    struct address_list addresses;
    bool answered;
    struct route route; /* once answered */
    struct handshake_hello hello;
    bool finished;
    struct handshake_finish finish;
    int64_t send_due_ms;
};

void dialer_start(struct dialer *dialer, const struct key_pair *own_key,
                  const struct address_list *addresses, int64_t now_ms);

/* Whether a datagram could be for this dialer, as far as that shows without a key exchange. */
bool dialer_may_take(const struct dialer *dialer, const struct datagram *datagram);

/* True when this datagram completes the handshake. The caller then checks the shard's key, and only
 * if it trusts that goes on calling dialer_send(), until the shard's first sealed datagram. */
bool dialer_receive(struct dialer *dialer, const struct datagram *datagram,
                    struct handshake_result *result);

/* Sends or repeats the present step, when that is due. */
void dialer_send(struct dialer *dialer, int64_t now_ms, struct sink *sink);
