/* Datagrams at the acceptor, the dialer and both ends of a connection: as they come, and with the
 * right cookie or seal, as a hostile peer would send them. */
#include "base/macros.h"
#include "proto/message.h"
#include "proto/transport/acceptor.h"
#include "proto/transport/dialer.h"
#include "room/sync/input.h"
#include "tests/fuzz/fuzz.h"

enum verb {
    TO_ACCEPTOR,
    TO_DIALER,
    UNSEALED,
    SEALED,
    WRITE,
    WAIT,
    VERB_COUNT
};

struct bench {
    struct sink sink;
    uint8_t sent[MAX_DATAGRAM];
    size_t sent_size;

    struct acceptor acceptor;
    struct dialer dialer;
    struct connection connection;
    int64_t counter;
    int64_t now_ms;
};

static void keep(struct sink *sink, const struct route *route, const uint8_t *bytes, size_t size)
{
    struct bench *bench = CONTAINER_OF(sink, struct bench, sink);
    assert_in_range(size, 1, MAX_DATAGRAM);
    memcpy(bench->sent, bytes, size);
    bench->sent_size = size;
}

static bool always(struct acceptor *acceptor, const struct address *from, int64_t now_ms)
{
    return true;
}

static void greet(struct bench *bench, struct datagram *datagram, bool uses_cookie)
{
    struct handshake_result result;
    bench->sent_size = 0;
    assert_false(acceptor_receive(&bench->acceptor, datagram, &bench->sink, &result));
    if (bench->sent_size == 0 || bench->sent[0] != HANDSHAKE_COOKIE) {
        return;
    }

    assert_true(bench->sent_size <= datagram->size);
    if (uses_cookie) {
        memcpy(((struct handshake_hello *)datagram->bytes)->cookie,
               ((struct handshake_cookie *)bench->sent)->cookie, COOKIE_SIZE);
        assert_false(acceptor_receive(&bench->acceptor, datagram, &bench->sink, &result));
    }
}

static void take_sealed(struct bench *bench, struct datagram datagram)
{
    struct connection *connection = &bench->connection;
    uint8_t bytes[MAX_DATAGRAM];
    struct bit_writer writer = {.bytes = bytes, .capacity = sizeof bytes};
    bits_write(&writer, connection->id, 32);
    bits_write(&writer, (uint64_t)bench->counter, 16);
    bits_write_bytes(&writer, datagram.bytes, datagram.size);
    noise_seal(connection->keys.receive, (uint64_t)bench->counter++, bytes, SEALED_HEADER_SIZE,
               bytes + SEALED_HEADER_SIZE, datagram.size);

    struct payload payload;
    struct input input;
    datagram.bytes = bytes;
    datagram.size = writer.size + NOISE_TAG_SIZE;
    if (connection_open(connection, &datagram, &payload)) {
        input_read(&input, &payload, (int32_t)bench->now_ms);
    }

    static struct message message;
    const uint8_t *encoded;
    for (size_t size; connection_peek(connection, &encoded, &size);
         channel_drop(&connection->channel)) {
        message_decode(&message, encoded, size);
    }
}

static void take_step(struct bench *bench, struct fuzz_step *step)
{
    bool variant = step->verb / VERB_COUNT % 2 != 0;
    struct datagram datagram = {{.remote.port = variant}, bench->now_ms, step->bytes, step->size};
    struct handshake_result result;
    struct payload payload;

    switch (step->verb % VERB_COUNT) {
    case TO_ACCEPTOR:
        greet(bench, &datagram, variant);
        break;
    case TO_DIALER:
        if (variant) {
            memcpy(((struct handshake_cookie *)step->bytes)->echo, bench->dialer.hello.noise,
                   HELLO_ECHO_SIZE);
        }
        assert_false(dialer_receive(&bench->dialer, &datagram, &result));
        break;
    case UNSEALED:
        assert_false(connection_open(&bench->connection, &datagram, &payload));
        break;
    case SEALED:
        take_sealed(bench, datagram);
        break;
    case WRITE:
        connection_write(&bench->connection, step->bytes, step->size);
        break;
    default:
        bench->now_ms += (int64_t)step->bytes[0] * step->bytes[0];
        break;
    }
    connection_flush(&bench->connection, bench->now_ms, &bench->sink);
}

void fuzz_one(struct bit_reader *input)
{
    static struct bench fresh = {.sink.send = keep, .now_ms = 100000};
    static struct key_pair key;
    if (fresh.dialer.addresses.count == 0) {
        key = key_generate();
        dialer_start(&fresh.dialer, &key, &(struct address_list){.count = 1}, 0);
    }

    struct bench bench = fresh;
    acceptor_init(&bench.acceptor, &key);
    bench.acceptor.may_begin = always;
    connection_init(&bench.connection, bits_read(input, 8) % 2 == 0 ? ROLE_SHARD : ROLE_CLIENT,
                    &(struct handshake_result){.id = SEALED_MARK}, bench.now_ms);

    for (struct fuzz_step step; fuzz_next_step(input, &step);) {
        take_step(&bench, &step);
    }
    acceptor_destroy(&bench.acceptor);
    connection_destroy(&bench.connection);
}
