#include "client/session/knock.h"

#include <sodium.h>
#include <string.h>

#include "base/clock.h"

enum {
    FIRST_AFTER_MS = 1000,
    LEAST_GAP_MS = 250,
    GAP_JITTER_MS = 250,

    /* A shard that was only held up answers many knocks at once, and its pongs follow closely. */
    ANSWERS_NEEDED = 3,
    ANSWERS_SPAN_MS = 1000,
};

static void begin_waiting(struct knock *knock, const struct connection *connection, int64_t now_ms)
{
    *knock = (struct knock){
        .is_waiting = true, .heard_ms = connection->heard_ms, .due_ms = now_ms + FIRST_AFTER_MS};
}

static void send_knock(struct knock *knock, const struct connection *connection, struct sink *sink)
{
    if (connection_id_from(knock->echo) != connection->id) {
        randombytes_buf(knock->echo, sizeof knock->echo);
        for (int i = 0; i < CONNECTION_ID_SIZE; i++) {
            knock->echo[i] = (uint8_t)(connection->id >> 8 * i);
        }
    }

    struct handshake_hello hello = {.type = HANDSHAKE_HELLO};
    memcpy(hello.noise, knock->echo, sizeof knock->echo);
    sink->send(sink, &connection->route, (const uint8_t *)&hello, sizeof hello);
}

int64_t knock_advance(struct knock *knock, const struct connection *connection, int64_t now_ms,
                      struct sink *sink)
{
    if (!connection->ping.awaits_pong) {
        knock->is_waiting = false;
        return NEVER_MS;
    }

    if (!knock->is_waiting || knock->heard_ms != connection->heard_ms) {
        begin_waiting(knock, connection, now_ms);
    } else if (now_ms >= knock->due_ms) {
        send_knock(knock, connection, sink);
        knock->due_ms = now_ms + LEAST_GAP_MS + randombytes_uniform(GAP_JITTER_MS);
    }
    return knock->due_ms;
}

bool knock_is_answered_by(const struct knock *knock, const struct datagram *datagram)
{
    const struct handshake_cookie *cookie = (const struct handshake_cookie *)datagram->bytes;
    return connection_id_from(knock->echo) != 0 && datagram->size >= sizeof *cookie &&
           cookie->type == HANDSHAKE_COOKIE &&
           memcmp(cookie->echo, knock->echo, sizeof knock->echo) == 0;
}

void knock_count_answer(struct knock *knock, int64_t now_ms)
{
    if (knock->answers++ == 0) {
        knock->first_answer_ms = now_ms;
    }
    knock->last_answer_ms = now_ms;
}

bool knock_finds_forgotten(const struct knock *knock, const struct connection *connection)
{
    return knock->is_waiting && knock->heard_ms == connection->heard_ms &&
           knock->answers >= ANSWERS_NEEDED &&
           knock->last_answer_ms - knock->first_answer_ms >= ANSWERS_SPAN_MS;
}

uint32_t knock_connection_id(const uint8_t *bytes, size_t size)
{
    if (size >= sizeof(struct handshake_hello) && bytes[0] == HANDSHAKE_HELLO) {
        return connection_id_from(((const struct handshake_hello *)bytes)->noise);
    }
    if (size >= sizeof(struct handshake_cookie) && bytes[0] == HANDSHAKE_COOKIE) {
        return connection_id_from(((const struct handshake_cookie *)bytes)->echo);
    }
    return 0;
}
