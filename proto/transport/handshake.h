/* The four datagrams that open a connection. Every member is bytes, so the structs are the wire
 * layout. None of them can refuse a client: refusals come later, when they can't be forged. */
#pragma once

#include "proto/transport/datagram.h"
#include "proto/transport/noise.h"

#define HANDSHAKE_PROLOGUE "hulldown 1"

enum handshake_type {
    HANDSHAKE_HELLO = 1,
    HANDSHAKE_COOKIE,
    HANDSHAKE_REPLY,
    HANDSHAKE_FINISH
};

enum {
    COOKIE_SIZE = 16,
    HELLO_ECHO_SIZE = 8,
    CONNECTION_ID_SIZE = 4
};

struct handshake_hello {
    uint8_t type;
    uint8_t cookie[COOKIE_SIZE]; /* zeros, until the shard has given one */
    uint8_t noise[NOISE_FIRST_SIZE];
};

/* Smaller than the hello that it answers, so it can't amplify traffic to a forged address. */
struct handshake_cookie {
    uint8_t type;
    uint8_t echo[HELLO_ECHO_SIZE]; /* the start of that hello's Noise message */
    uint8_t cookie[COOKIE_SIZE];
};

struct handshake_reply {
    uint8_t type;
    uint8_t noise[NOISE_SECOND_SIZE + CONNECTION_ID_SIZE];
};

struct handshake_finish {
    uint8_t type;
    uint8_t id[CONNECTION_ID_SIZE];
    uint8_t noise[NOISE_THIRD_SIZE];
};

/* A sealed datagram starts with its connection id, whose first byte has this bit set. */
enum {
    SEALED_MARK = 0x80
};

static inline uint32_t connection_id_from(const uint8_t bytes[CONNECTION_ID_SIZE])
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* What a finished handshake has settled. */
struct handshake_result {
    uint32_t id;
    struct route route; /* the address that the cookie proved, not the finish's sender */
    struct transport_keys keys;
    uint8_t peer_key[KEY_SIZE];
    int64_t serial; /* at the shard: rises with each handshake that it begins */
};
