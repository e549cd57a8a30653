/* Telling a shard that has restarted from a link that is down, long before the connection times
 * out. A knock is a hello without a cookie, which any shard answers and none remembers. If knocks
 * are answered while the connection's pings are not, the shard has forgotten the connection. */
#pragma once

#include "proto/transport/connection.h"

/* A zeroed one is at rest. */
struct knock {
    bool is_waiting;  /* for a pong, with nothing heard meanwhile */
    int64_t heard_ms; /* the connection's, when the wait began */
    int64_t due_ms;
    uint8_t echo[HELLO_ECHO_SIZE]; /* the connection's id, and then random bytes */
    int answers;
    int64_t first_answer_ms;
    int64_t last_answer_ms;
};

/* Knocks if the connection has been silent for long enough, and returns when it next might. */
int64_t knock_advance(struct knock *knock, const struct connection *connection, int64_t now_ms,
                      struct sink *sink);

bool knock_is_answered_by(const struct knock *knock, const struct datagram *datagram);
void knock_count_answer(struct knock *knock, int64_t now_ms);
bool knock_finds_forgotten(const struct knock *knock, const struct connection *connection);

/* For those who share a socket: the connection that a hello or a cookie names, if it is a knock or
 * the answer to one. Any other gives an id that is random, or 0. */
uint32_t knock_connection_id(const uint8_t *bytes, size_t size);
