/* Clients that lose their shard, and wait for it. */
#include "client/session/messages.h"
#include "tests/support/admin.h"
#include "tests/support/peer.h"
#include "tests/support/staged_game.h"

enum {
    BACK_WITHIN_MS = 10000,
    RESTART_MS = 2000, /* systemd's pause */
    PATIENCE_MS = 300000,
    CLASS_SIZE = 120,
};

static void crash_for(struct rig *rig, int down_ms)
{
    rig_crash(rig);
    rig->is_down = true;
    rig_run(rig, down_ms);
    rig->is_down = false;
}

static int count_with_logins(const struct rig *rig, int logins)
{
    int count = 0;
    for (int i = 0; i < rig->peer_count; i++) {
        count += rig->peers[i]->client->logins == logins;
    }
    return count;
}

TEST(players_and_idlers_are_back_soon_after_a_crash)
{
    struct rig *rig = rig_new("");
    struct peer *peers[3];
    rig_gather(rig, peers, 3);
    rig_start(rig, peers, 3);
    rig_player(rig, "idler");
    peer_set_faults(peers[2], "lag=100,jitter=20,loss=10");
    rig_run(rig, 6000);

    int64_t crashed_ms = rig->now_ms;
    crash_for(rig, RESTART_MS);
    RUN_UNTIL(rig, count_with_logins(rig, 2) == 4)
    assert_between(rig->now_ms - crashed_ms, RESTART_MS, 7000);
}

TEST(a_class_behind_one_address_is_back_in_time_and_nobody_is_refused)
{
    struct rig *rig = rig_new("max_per_address=0");
    for (int i = 0; i < CLASS_SIZE; i++) {
        struct peer *peer = rig_add(rig, test_text("pupil-%c%c", 'a' + i / 8, 'p' + i % 8));
        memcpy(peer->address.ip, rig->peers[0]->address.ip, IP_SIZE);
        peer_connect(peer);

        /* One address may register only so many at once. */
        RUN_UNTIL(rig, peer->client->stage >= CLIENT_ONLINE)
        origins_get(&rig->shard->sessions.origins, &peer->address)->registrations =
            (struct allowance){0};
    }
    assert_int_equal(count_with_logins(rig, 1), CLASS_SIZE);
    rig_set(rig, "max_per_address=120");

    int64_t crashed_ms = rig->now_ms;
    crash_for(rig, RESTART_MS);
    RUN_UNTIL(rig, count_with_logins(rig, 2) == CLASS_SIZE)
    assert_between(rig->now_ms - crashed_ms, RESTART_MS, BACK_WITHIN_MS);
}

TEST(a_short_outage_or_a_slow_upgrade_is_not_taken_for_a_crash)
{
    struct rig *rig = rig_new("");
    struct peer *peers[2];
    rig_gather(rig, peers, 2);
    rig_start(rig, peers, 2);

    peers[1]->cut_off = true;
    rig_run(rig, 8000);
    peers[1]->cut_off = false;
    rig_run(rig, 3000);
    rig_upgrade(rig, 4000);
    rig_run(rig, 5000);
    assert_int_equal(count_with_logins(rig, 1), 2);
}

TEST(a_second_crash_during_the_login_costs_no_more_than_the_first)
{
    struct rig *rig = rig_new("");
    struct peer *peer = rig_player(rig, "alice");
    peer_set_faults(peer, "lag=50");
    crash_for(rig, 0);
    RUN_UNTIL(rig, peer->client->stage == CLIENT_LOGGING_IN)

    int64_t crashed_ms = rig->now_ms;
    crash_for(rig, 0);
    RUN_UNTIL(rig, peer->client->logins == 2)
    assert_between(rig->now_ms - crashed_ms, 0, 4000);
}

TEST(a_power_cut_is_waited_out_quietly)
{
    struct rig *rig = rig_new("");
    struct peer *peer = rig_player(rig, "alice");
    crash_for(rig, 90000);

    int sent = peer->datagrams_up;
    rig->is_down = true;
    rig_run(rig, 180000);
    assert_between(peer->datagrams_up - sent, 90, 180);

    rig->is_down = false;
    rig_run(rig, 2100);
    assert_int_equal(peer->client->stage, CLIENT_ONLINE);
}

TEST(after_an_orderly_restart_players_come_back_apart_and_hear_that_their_room_is_gone)
{
    struct rig *rig = rig_new("");
    struct peer *peers[6];
    rig_gather(rig, peers, 6);
    rig_start(rig, peers, 6);
    assert_done(rig, "restart");

    int64_t restarted_ms = rig->now_ms;
    RUN_UNTIL(rig, count_with_logins(rig, 2) > 0)
    assert_true(count_with_logins(rig, 2) < 3);
    RUN_UNTIL(rig, count_with_logins(rig, 2) == 6)
    assert_between(rig->now_ms - restarted_ms, 0, 3000);
    assert_int_equal(peers[1]->client->location, AT_SHARD_SCREEN);
    assert_contains(peers[1]->client->notice.text, "your room closed when the shard shut down");
}

TEST(a_long_drain_is_asked_seldom_and_then_given_up_on)
{
    struct rig *rig = rig_new("rounds=1 time_per_round=600 idle_seconds=0");
    struct peer *peers[2];
    struct peer *idler = rig_player(rig, "idler");
    rig_gather(rig, peers, 2);
    rig_start(rig, peers, 2);
    int64_t handshakes = rig->shard->sessions.acceptor.begun;
    assert_done(rig, "drain");

    rig_run(rig, PATIENCE_MS - 1000);
    assert_int_not_equal(idler->client->stage, CLIENT_CLOSED);
    assert_between(rig->shard->sessions.acceptor.begun - handshakes, 15, 40);
    rig_run(rig, 3000);
    assert_int_equal(idler->client->farewell, REFUSAL_SHUTTING_DOWN);
    assert_contains(idler->client->farewell_text, "has not come back");
}

TEST(one_who_was_moved_waits_for_the_new_shard_though_the_first_is_gone)
{
    struct rig *rig = rig_new("");
    struct peer *peer = rig_player(rig, "alice");
    struct message *message = test_alloc(sizeof *message);
    message->type = MESSAGE_GOODBYE;
    message->goodbye.refusal = REFUSAL_MOVED;
    address_format(&rig->address, message->goodbye.move.address);
    memcpy(message->goodbye.move.key, peer->client->config.shard_key, KEY_SIZE);
    client_take_message(peer->client, message, rig->now_ms);
    RUN_UNTIL(rig, peer->client->logins == 2)

    peer->client->config.addresses.addresses[0].port++;
    crash_for(rig, 40000);
    RUN_UNTIL(rig, peer->client->logins == 3)
}

TEST(checks_and_impatient_players_leave_at_a_goodbye)
{
    struct rig *rig = rig_new("");
    struct peer *peer = rig_add(rig, "alice");
    peer->config.is_impatient = true;
    assert_int_equal(peer_log_in(peer), REFUSAL_NONE);
    struct peer *checker = rig_add(rig, "bob");
    checker->config.purpose = LOGIN_CHECK;
    assert_int_equal(peer_log_in(checker), REFUSAL_NONE);

    assert_done(rig, "stop");
    assert_int_equal(peer->client->farewell, REFUSAL_SHUTTING_DOWN);
    assert_int_equal(checker->client->farewell, REFUSAL_SHUTTING_DOWN);
}

TEST(a_match_that_waits_for_others_says_so_and_offers_no_key_to_go_on)
{
    struct staged_game *staged = staged_game_new(REVISION_NEWEST);
    staged_game_enter_room(staged, 1);
    staged_game_begin_match(staged, false);
    staged->client->room.owner = STAGED_OWN_ID;
    staged->client->room.paused = true;
    staged_game_wait(staged, 100);
    assert_contains(staged_game_screen(staged), "once the others are back");
    assert_lacks(staged_game_screen(staged), "P goes on");

    staged->client->room.members_count = 1;
    staged_game_wait(staged, 100);
    assert_contains(staged_game_screen(staged), "Paused. P goes on");
    assert_lacks(staged_game_screen(staged), "others");
}

TEST(one_who_is_kicked_stays_out)
{
    struct rig *rig = rig_new("");
    struct peer *peer = rig_player(rig, "alice");
    assert_done(rig, "kick alice");
    rig_run(rig, BACK_WITHIN_MS);
    assert_int_equal(peer->client->stage, CLIENT_CLOSED);
    assert_int_equal(peer->client->logins, 1);
}
