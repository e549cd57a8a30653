/* The handshake's guards and the connection, between two ends and no shard. */
#include "proto/transport/acceptor.h"
#include "proto/transport/connection.h"
#include "proto/transport/dialer.h"
#include "proto/transport/link_simulator.h"
#include "tests/support/test.h"

/* Keeps the last datagram that was sent to it. */
struct tray {
    struct sink sink;
    struct datagram datagram;
    uint8_t bytes[MAX_DATAGRAM];
    int count;
};

struct pair {
    struct connection ends[2]; /* the client's, then the shard's */
    struct link_simulator links[2];
    int64_t now_ms;
};

static const struct route here = {.remote = {.ip = {1}, .port = 1}};
static const struct route there = {.remote = {.ip = {2}, .port = 2}};

static void keep(struct sink *sink, const struct route *route, const uint8_t *bytes, size_t size)
{
    struct tray *tray = CONTAINER_OF(sink, struct tray, sink);
    tray->datagram = (struct datagram){*route, 1000, memcpy(tray->bytes, bytes, size), size};
    tray->count++;
}

static bool always(struct acceptor *acceptor, const struct address *from, int64_t now_ms)
{
    return true;
}

static void free_pair(void *thing)
{
    struct pair *pair = thing;
    for (int i = 0; i < 2; i++) {
        connection_destroy(&pair->ends[i]);
        link_simulator_destroy(&pair->links[i]);
    }
}

static struct pair *pair_new(const char *faults)
{
    struct pair *pair = test_alloc(sizeof *pair);
    struct link_faults parsed;
    struct error error;
    assert_true(link_faults_parse(&parsed, faults, &error));
    for (int i = 0; i < 2; i++) {
        struct handshake_result result = {.id = 0x11223380,
                                          .route = here,
                                          .keys = {.send = {(uint8_t)i}, .receive = {(uint8_t)!i}}};
        connection_init(&pair->ends[i], i == 0 ? ROLE_CLIENT : ROLE_SHARD, &result, 0);
        link_simulator_init(&pair->links[i], &parsed, &pair->now_ms, (uint64_t)i);
    }
    test_defer(free_pair, pair);
    return pair;
}

static void pair_run(struct pair *pair, int ms)
{
    for (; ms > 0; ms--) {
        pair->now_ms++;
        for (int i = 0; i < 2; i++) {
            struct datagram datagram;
            struct payload payload;
            connection_flush(&pair->ends[i], pair->now_ms, &pair->links[i].sink);
            while (link_simulator_take(&pair->links[i], &datagram)) {
                connection_open(&pair->ends[!i], &datagram, &payload);
            }
        }
    }
}

static bool opens(struct connection *connection, struct tray tray)
{
    struct payload payload;
    tray.datagram.bytes = tray.bytes;
    return connection_open(connection, &tray.datagram, &payload);
}

TEST(nothing_is_stored_or_amplified_until_a_cookie_proves_the_address)
{
    struct key_pair key = key_generate();
    struct acceptor acceptor;
    struct dialer dialer;
    struct handshake_result results[2];
    struct tray up = {.sink.send = keep};
    struct tray down = {.sink.send = keep};
    acceptor_init(&acceptor, &key);
    acceptor.may_begin = always;
    dialer_start(&dialer, &key, &(struct address_list){{here.remote}, 1}, 0);

    dialer_send(&dialer, 1000, &up.sink);
    acceptor_receive(&acceptor, &up.datagram, &down.sink, &results[1]);
    assert_true(down.datagram.size <= up.datagram.size);
    dialer_receive(&dialer, &down.datagram, &results[0]);
    dialer_send(&dialer, 1000, &up.sink);

    up.datagram.route = there;
    acceptor_receive(&acceptor, &up.datagram, &down.sink, &results[1]);
    assert_int_equal(down.bytes[0], HANDSHAKE_COOKIE);
    assert_int_equal(acceptor.pending_count, 0);

    up.datagram.route = here;
    acceptor_receive(&acceptor, &up.datagram, &down.sink, &results[1]);
    acceptor_receive(&acceptor, &up.datagram, &down.sink, &results[1]);
    assert_int_equal(acceptor.pending_count, 1);

    down.bytes[40] ^= 1;
    assert_false(dialer_receive(&dialer, &down.datagram, &results[0]));
    down.bytes[40] ^= 1;
    assert_true(dialer_receive(&dialer, &down.datagram, &results[0]));
    dialer_send(&dialer, 1000, &up.sink);
    up.datagram.route = there;
    assert_true(acceptor_receive(&acceptor, &up.datagram, &down.sink, &results[1]));
    assert_true(address_equal(&results[1].route.remote, &here.remote));
    assert_memory_equal(results[0].keys.send, results[1].keys.receive, KEY_SIZE);
    assert_int_equal(acceptor.pending_count, 0);
}

TEST(a_datagram_opens_once_and_no_altered_one_does)
{
    struct pair *pair = pair_new("lag=0");
    struct tray trays[100];
    for (int i = 0; i < COUNT_OF(trays); i++) {
        trays[i] = (struct tray){.sink.send = keep};
        connection_send(&pair->ends[0], 1, (const uint8_t *)"orders", 6, &trays[i].sink);
    }
    assert_null(memmem(trays[0].bytes, trays[0].datagram.size, "orders", 6));

    for (size_t bit = 0; bit < 8 * trays[50].datagram.size; bit++) {
        struct tray altered = trays[50];
        altered.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_false(opens(&pair->ends[1], altered));
    }
    assert_true(opens(&pair->ends[1], trays[0]));
    assert_true(opens(&pair->ends[1], trays[99]));
    assert_true(opens(&pair->ends[1], trays[50]));
    assert_false(opens(&pair->ends[1], trays[50]));
    assert_false(opens(&pair->ends[1], trays[99]));
    assert_false(opens(&pair->ends[1], trays[1]));
}

TEST(messages_arrive_once_and_in_order_on_a_terrible_link_while_counters_wrap)
{
    enum {
        MESSAGES = 120
    };
    struct pair *pair = pair_new("lag=40,jitter=30,loss=30,dup=30,reorder=30,tamper=10");
    for (int i = 0; i < 2; i++) {
        pair->ends[i].next_counter = (INT64_C(1) << 32) - 50;
        pair->ends[!i].highest_counter = pair->ends[i].next_counter - 1;
        pair->ends[i].channel.acknowledged = (1 << CHANNEL_OFFSET_BITS) - 5000;
        pair->ends[!i].channel.received = pair->ends[i].channel.acknowledged;
    }

    static uint8_t message[MAX_MESSAGE];
    for (int sent = 0, received = 0; received < MESSAGES; pair_run(pair, 10)) {
        assert_true(pair->now_ms < 3600000);
        if (sent < MESSAGES &&
            channel_append(&pair->ends[0].channel, memset(message, sent, sizeof message),
                           sent % 40 == 0 ? MAX_MESSAGE : (size_t)sent)) {
            sent++;
        }

        const uint8_t *bytes;
        size_t size;
        for (; connection_peek(&pair->ends[1], &bytes, &size);
             channel_drop(&pair->ends[1].channel), received++) {
            assert_int_equal(size, received % 40 == 0 ? MAX_MESSAGE : received);
            assert_memory_equal(bytes, memset(message, received, sizeof message), size);
        }
    }
}

TEST(an_unread_channel_pushes_back_and_a_full_backlog_breaks_the_connection)
{
    static const uint8_t message[1000];
    struct pair *pair = pair_new("lag=1");
    int written = 0;
    for (; !pair->ends[1].broken; written++) {
        connection_write(&pair->ends[1], message, sizeof message);
        pair_run(pair, 20);
    }
    assert_between(written, CHANNEL_BACKLOG / 1002.0, (CHANNEL_BACKLOG + 2 * MAX_MESSAGE) / 1002.0);
    assert_between(pair->ends[0].channel.incoming.size, MAX_MESSAGE, 2 * MAX_MESSAGE);
}

TEST(round_trip_and_loss_are_measured)
{
    struct pair *pair = pair_new("lag=60,loss=20");
    for (int i = 0; i < 1000; i++) {
        for (int end = 0; end < 2; end++) {
            connection_send(&pair->ends[end], pair->now_ms, NULL, 0, &pair->links[end].sink);
        }
        pair_run(pair, 50);
    }
    for (int end = 0; end < 2; end++) {
        assert_between(pair->ends[end].meter.round_trip_ms, 118, 124);
        assert_between(link_meter_loss_percent(&pair->ends[end].meter), 12, 30);
    }
}

TEST(a_new_address_is_used_only_after_it_answers_a_challenge)
{
    struct pair *pair = pair_new("lag=0");
    struct connection *shard = &pair->ends[1];
    struct tray up = {.sink.send = keep};
    struct tray down = {.sink.send = keep};
    connection_send(&pair->ends[0], 1000, NULL, 0, &up.sink);
    up.datagram.route = there;
    assert_true(opens(shard, up));
    assert_true(address_equal(&shard->route.remote, &here.remote));

    connection_flush_urgent(shard, 1000, &down.sink);
    assert_true(address_equal(&down.datagram.route.remote, &there.remote));
    assert_true(opens(&pair->ends[0], down));
    connection_flush(&pair->ends[0], 1000, &up.sink);
    up.datagram.route = there;
    assert_true(opens(shard, up));
    assert_true(address_equal(&shard->route.remote, &there.remote));
}
