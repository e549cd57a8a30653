/* What a shard tells server lists, and what a client's probe makes of a shard. */
#include "base/clock.h"
#include "base/text.h"
#include "client/model/shard_status.h"
#include "shardd/runtime/runtime.h"
#include "tests/support/chat.h"
#include "tests/support/peer.h"
#include "tests/support/test.h"

#include <string.h>

static const struct route asker = {{{0x20, 0x01, 0x0D, 0xB8, [15] = 1}, .port = 5000},
                                   {0x20, 0x01, 0x0D, 0xB8, 1, [15] = 2}};

struct response {
    struct sink sink;
    struct route route;
    struct a2s_packet packet; /* of size 0 for none */
};

static void keep_reply(struct sink *sink, const struct route *route, const uint8_t *bytes,
                       size_t size)
{
    struct response *reply = CONTAINER_OF(sink, struct response, sink);
    assert_in_range(size, 1, MAX_DATAGRAM);
    reply->route = *route;
    reply->packet.size = size;
    memcpy(reply->packet.bytes, bytes, size);
}

static struct response send_packet(struct rig *rig, struct route from, struct a2s_packet packet)
{
    struct response reply = {{keep_reply}};
    rig->host.sink = &reply.sink;
    runtime_receive(rig->shard, &(struct datagram){from, rig->now_ms, packet.bytes, packet.size});
    rig->host.sink = &rig->wire;
    return reply;
}

static struct response ask(struct rig *rig, struct route from, enum a2s_topic topic,
                           uint32_t challenge)
{
    struct a2s_packet packet;
    a2s_write_request(&packet, &(struct a2s_request){topic, challenge});
    return send_packet(rig, from, packet);
}

static uint32_t challenge_of(struct rig *rig, struct route from)
{
    uint32_t challenge = 0;
    struct a2s_packet packet = ask(rig, from, A2S_INFO, A2S_NO_CHALLENGE).packet;
    assert_true(a2s_read_challenge(&challenge, packet.bytes, packet.size));
    return challenge;
}

static bool is_answered(struct rig *rig, struct route from, uint32_t challenge)
{
    return ask(rig, from, A2S_INFO, challenge).packet.size > A2S_CHALLENGE_SIZE;
}

static struct a2s_info info_of(struct rig *rig)
{
    struct a2s_info info;
    struct a2s_packet packet = ask(rig, asker, A2S_INFO, challenge_of(rig, asker)).packet;
    assert_true(a2s_read_info(&info, packet.bytes, packet.size));
    return info;
}

static bool lists(struct rig *rig, const char *name)
{
    struct a2s_packet packet = ask(rig, asker, A2S_PLAYERS, challenge_of(rig, asker)).packet;
    assert_int_equal(packet.bytes[4], 'D');
    return memmem(packet.bytes, packet.size, name, strlen(name) + 1) != NULL;
}

TEST(an_unproved_address_never_gets_more_than_it_sent)
{
    struct rig *rig = rig_new("");
    for (enum a2s_topic topic = 0; topic < A2S_TOPIC_COUNT; topic++) {
        struct a2s_packet packet;
        a2s_write_request(&packet, &(struct a2s_request){topic, 0});
        assert_int_equal(send_packet(rig, asker, packet).packet.size, A2S_CHALLENGE_SIZE);
        while (packet.size-- > 0) {
            assert_true(send_packet(rig, asker, packet).packet.size <= packet.size);
        }
    }
}

TEST(a_challenge_is_for_one_address_outlives_an_upgrade_and_expires)
{
    struct rig *rig = rig_new("");
    uint32_t challenge = challenge_of(rig, asker);
    struct route other_host = asker;
    struct route other_port = asker;
    other_host.remote.ip[IP_SIZE - 1]++;
    other_port.remote.port++;
    assert_false(is_answered(rig, other_host, challenge));
    assert_false(is_answered(rig, other_port, challenge));

    rig_upgrade(rig, CHALLENGE_PERIOD_MS - MS_PER_S);
    assert_true(is_answered(rig, asker, challenge));
    rig_run(rig, CHALLENGE_PERIOD_MS + MS_PER_S);
    assert_false(is_answered(rig, asker, challenge));
}

TEST(a_reply_leaves_from_the_address_that_was_asked)
{
    struct rig *rig = rig_new("");
    struct response reply = ask(rig, asker, A2S_INFO, challenge_of(rig, asker));
    assert_true(address_equal(&reply.route.remote, &asker.remote));
    assert_memory_equal(reply.route.local_ip, asker.local_ip, IP_SIZE);
}

TEST(a_connection_whose_id_is_the_mark_of_a_query_plays_on_beside_queries)
{
    struct rig *rig = rig_new("");
    struct peer *peer = rig_player(rig, "alice");
    struct session *session = peer_player(peer)->session;
    LIST_REMOVE(session, links.bucket);
    session->id = session->connection.id = peer->client->connection.id = UINT32_MAX;
    LIST_INSERT_HEAD(&rig->shard->sessions.buckets[UINT32_MAX % SESSION_BUCKETS], session,
                     links.bucket);
    rig_upgrade(rig, 1);

    /* The byte that would be a query's type is the counter's, and takes every value. */
    for (int i = 0; i <= UINT8_MAX; i++) {
        connection_send(&peer->client->connection, rig->now_ms, NULL, 0, &peer->up.sink);
        rig_run(rig, 1);
    }
    const struct counters *counters = &rig->shard->context.counters;
    assert_int_equal(counters->queries_challenged + counters->queries_over_limit, 0);
    assert_int_equal(info_of(rig).players, 1);
    assert_int_equal(counters->unopened_datagrams + counters->stray_datagrams, 0);
    assert_int_equal(peer_create(peer, "room"), REFUSAL_NONE);
}

TEST(hidden_players_and_private_shards_give_counts_but_no_names)
{
    struct rig *rig = rig_new("");
    rig_player(rig, "alice");
    peer_type(rig_player(rig, "robert"), "/hide");
    assert_true(lists(rig, "alice"));
    assert_false(lists(rig, "robert"));
    assert_false(info_of(rig).needs_password);

    rig_set(rig, "access=invite");
    rig_run(rig, ANSWERS_LAST_MS);
    assert_false(lists(rig, "alice"));
    assert_true(info_of(rig).needs_password);
    assert_int_equal(info_of(rig).players, 2);
}

TEST(answers_follow_the_busiest_match_a_second_late_at_most)
{
    struct rig *rig = rig_new("quick_wait=0");
    assert_string_equal(info_of(rig).map, "Sea");
    struct peer *peer = rig_player(rig, "alice");
    assert_int_equal(info_of(rig).players, 0);

    peer_play(peer, PLAYLIST_TANKS);
    rig_run(rig, ANSWERS_LAST_MS);
    const struct room *room = peer_player(peer)->room;
    struct a2s_info info = info_of(rig);
    assert_string_equal(info.map, room->catalog->rules.maps[room->lobby.settings.map].name);
    assert_true(info.bots > 0 && info.bots == room_count_bots(room));
    assert_int_equal(info.players, info.bots + 1);
}

TEST(a_program_is_labelled_and_counts_as_a_bot)
{
    struct rig *rig = rig_new("");
    rig_player(rig, "alice");
    struct peer *hunter = rig_add(rig, "hunter");
    hunter->config.kind = CLIENT_KIND_PROGRAM;
    assert_int_equal(peer_log_in(hunter), REFUSAL_NONE);

    struct a2s_info info = info_of(rig);
    assert_int_equal(info.players, 2);
    assert_int_equal(info.bots, 1);
    assert_int_equal(a2s_count_people(&info), 1);
    assert_true(lists(rig, "prog:hunter"));
}

static int count_replies(struct rig *rig, int addresses, int tries)
{
    int replies = 0;
    for (int i = 0; i < tries; i++) {
        struct route from = asker;
        from.remote.ip[6] = (uint8_t)(i % addresses);
        if (ask(rig, from, A2S_PLAYERS, 0).packet.size > 0) {
            replies++;
        }
    }
    return replies;
}

TEST(a_forged_flood_is_bounded_and_costs_neither_answers_nor_logins)
{
    struct rig *rig = rig_new("");
    uint32_t challenge = challenge_of(rig, asker);
    assert_int_equal(count_replies(rig, 1, 1000), rate_origin_queries.burst - 1);
    assert_int_equal(count_replies(rig, 250, 10000),
                     rate_shard_queries.burst - rate_origin_queries.burst);

    assert_true(is_answered(rig, asker, challenge));
    assert_true(LIST_EMPTY(&rig->shard->sessions.origins.all));
    assert_int_equal(rig->shard->sessions.handshakes.full_at_us, 0);
}

/* Carries a probe's datagrams to the shard, and its replies back after a delay. */
struct courier {
    struct sink sink;
    struct rig *rig;
    struct shard_probe probe;
    int64_t delay_ms;
};

static void carry(struct sink *sink, const struct route *route, const uint8_t *bytes, size_t size)
{
    struct courier *courier = CONTAINER_OF(sink, struct courier, sink);
    struct a2s_packet packet = {size};
    memcpy(packet.bytes, bytes, size);
    if (!courier->rig->is_down) {
        packet = send_packet(courier->rig, asker, packet).packet;
        shard_probe_receive(&courier->probe,
                            &(struct datagram){*route, courier->rig->now_ms + courier->delay_ms,
                                               packet.bytes, packet.size},
                            sink);
    }
}

static const char *probe_words(struct rig *rig)
{
    struct courier courier = {{carry}, rig, .delay_ms = 42};
    shard_probe_init(&courier.probe, &(struct address_list){{rig_shard_address}, 1});
    RUN_UNTIL(rig, shard_probe_advance(&courier.probe, rig->now_ms, &courier.sink) == NEVER_MS)
    struct shard_status status = shard_status_of(&courier.probe.result);
    return test_text("%s|%s", status.words, status.ping);
}

TEST(a_probe_tells_a_shard_that_answers_from_one_with_the_query_off_and_one_that_is_down)
{
    struct rig *rig = rig_new("");
    rig_player(rig, "alice");
    assert_string_equal(probe_words(rig), "1 player|42 ms");

    rig_set(rig, "status_query=false");
    assert_int_equal(ask(rig, asker, A2S_INFO, 0).packet.size, 0);
    assert_string_equal(probe_words(rig), "online|42 ms");
    rig->is_down = true;
    assert_string_equal(probe_words(rig), "no answer|");
}

TEST(a_reply_is_read_as_clean_text_and_never_past_its_end)
{
    struct a2s_packet packet;
    struct a2s_info info = {.name = "\x1b[2J\xff", .keywords = "a,people:300", .players = 300};
    a2s_write_info(&packet, &info);
    assert_true(a2s_read_info(&info, packet.bytes, packet.size));
    assert_string_equal(info.name, "\uFFFD[2J\uFFFD");
    assert_int_equal(info.players, A2S_MAX_COUNT);
    assert_int_equal(a2s_count_people(&info), 300);
    assert_false(a2s_read_info(&info, packet.bytes, packet.size - 1));
}
