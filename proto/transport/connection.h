/* An encrypted connection: sealed datagrams that carry the reliable channel, link measurements and
 * one unreliable game payload each. The caller passes in the time and the bytes.
 *
 * One thread owns it at a time, and only that thread seals, so no nonce is ever used twice. */
#pragma once

#include "proto/transport/channel.h"
#include "proto/transport/datagram.h"
#include "proto/transport/handshake.h"
#include "proto/transport/link_meter.h"

enum {
    SEALED_HEADER_SIZE = CONNECTION_ID_SIZE + 2,
    ROUTINE_MARK = 0x80, /* in the header's last byte */
    /* What is left of a datagram when every other frame is present, with a little of the channel.
     */
    MAX_PAYLOAD = MAX_DATAGRAM - 100,
    PATH_TOKEN_SIZE = 8,
    /* The client gives up first, so that it is already dialling again when the shard does. */
    CLIENT_SILENCE_LIMIT_MS = 10000,
    CLIENT_UNANSWERED_LIMIT_MS = 14000, /* where the link is down toward the shard only */
    SHARD_SILENCE_LIMIT_MS = 15000,
};

enum connection_role {
    ROLE_CLIENT,
    ROLE_SHARD
};

/* The numbers are part of the wire protocol. */
enum farewell {
    FAREWELL_NONE,
    FAREWELL_LEAVING,   /* the player quit */
    FAREWELL_DETACHING, /* the player's terminal went away, so hold their seat */
    FAREWELL_BACKLOG,   /* from the shard: the client fell too far behind, and may dial again */
};

struct ping_exchange {
    int64_t sent_ms;
    bool awaits_pong;
    bool owes_pong;
    uint16_t peer_stamp;
    int64_t peer_stamp_arrived_ms;
};

/* A new address is used only after it has echoed a token that was sent to it. */
struct path_check {
    struct route candidate;
    uint8_t token[PATH_TOKEN_SIZE];
    int64_t challenged_ms;
    bool owes_challenge;
    bool owes_response;
};

struct connection {
    uint32_t id;
    enum connection_role role;
    struct transport_keys keys;
    struct route route;
    struct channel channel;
    struct link_meter meter;
    _Atomic int published_round_trip_ms; /* for any thread */
    enum farewell farewell;              /* the peer's */
    bool broken;                         /* its backlog overflowed */

    int64_t next_counter;
    int64_t highest_counter; /* of the peer's that decrypted; -1 before the first */
    uint64_t seen;           /* bit n: highest_counter - n has been accepted */
    int64_t heard_ms;
    int64_t answered_ms;
    bool is_eager; /* a client that awaits a message pings often, in case its address changes */

    struct ping_exchange ping;
    struct path_check path;
};

struct payload {
    const uint8_t *bytes; /* inside the datagram */
    size_t size;
    int64_t counter; /* rises with each datagram that the peer sends */
};

static inline bool datagram_is_sealed(const struct datagram *datagram)
{
    return datagram->size > SEALED_HEADER_SIZE + NOISE_TAG_SIZE &&
           (datagram->bytes[0] & SEALED_MARK) != 0;
}

/* Whether a sealed one says, without being opened, that it can wait a few ticks. */
static inline bool datagram_is_routine(const struct datagram *datagram)
{
    return (datagram->bytes[SEALED_HEADER_SIZE - 1] & ROUTINE_MARK) != 0;
}

void connection_init(struct connection *connection, enum connection_role role,
                     const struct handshake_result *handshake, int64_t now_ms);
void connection_destroy(struct connection *connection);

/* False, with nothing changed, for a datagram that is forged, altered, repeated or too old. */
bool connection_open(struct connection *connection, struct datagram *datagram,
                     struct payload *payload);

/* Queues a reliable message. One that doesn't fit the backlog breaks the connection, since nothing
 * after a gap would make sense. */
void connection_write(struct connection *connection, const uint8_t *message, size_t size);

/* Shows the next reliable message, if there is one. It stays until channel_drop(). */
bool connection_peek(struct connection *connection, const uint8_t **message, size_t *size);

/* Whether it is broken, or the peer has said goodbye or been silent for too long. */
bool connection_is_over(const struct connection *connection, int64_t now_ms);

/* Seals one datagram, with the counter `next_counter`: the payload, and whatever else is owed. */
void connection_send(struct connection *connection, int64_t now_ms, const uint8_t *payload,
                     size_t size, struct sink *sink);

/* The same for a payload that can wait, so that it wakes nobody. */
void connection_send_routine(struct connection *connection, int64_t now_ms, const uint8_t *payload,
                             size_t size, struct sink *sink);

/* When the connection next needs to send something of its own. */
int64_t connection_due_ms(const struct connection *connection);

/* Sends what is due. */
void connection_flush(struct connection *connection, int64_t now_ms, struct sink *sink);

/* Sends only channel data and challenges, for a caller whose next payload will carry the rest. */
void connection_flush_urgent(struct connection *connection, int64_t now_ms, struct sink *sink);

/* Says goodbye a few times over, and waits for nothing. */
void connection_close(struct connection *connection, enum farewell farewell, struct sink *sink);
