/* Handing a shard's state to another. The storm does it at random moments, too. */
#include "shardd/players/player.h"
#include "shardd/rooms/room.h"
#include "shardd/sessions/session.h"
#include "shardd/upgrade/freeze.h"
#include "shardd/upgrade/handover_load.h"
#include "shardd/upgrade/handover_save.h"
#include "tests/support/admin.h"
#include "tests/support/peer.h"
#include "tests/support/test.h"

static void gather_a_crew(struct rig *rig, struct peer **peers)
{
    rig_gather(rig, peers, 2);
    struct change_settings change = {peers[0]->client->room.settings};
    change.settings.theatre = THEATRE_LAND;
    peer_ask(peers[0], MESSAGE_CHANGE_SETTINGS, &change);
    peer_ask(peers[0], MESSAGE_CHOOSE_FACTION, &(struct choose_faction){1});
    peer_ask(peers[0], MESSAGE_CHOOSE_POINT, &(struct choose_point){0});
    peer_ask(
        peers[0], MESSAGE_CHOOSE_PRESET,
        &(struct choose_preset){catalog_find_preset(&test_catalog()->rules, "zephyr-2-medium")});
    assert_int_equal(peer_ask(peers[1], MESSAGE_CHOOSE_POINT, &(struct choose_point){0}),
                     REFUSAL_NONE);
}

TEST(a_lobby_mid_swap_carries_on_with_its_chat_password_and_settings)
{
    struct rig *rig = rig_new("");
    struct peer *peers[2];
    gather_a_crew(rig, peers);
    peer_say(peers[0], "hello");
    peer_ask(peers[0], MESSAGE_SET_PASSWORD, &(struct set_password){"sesame"});
    rig_command(rig, "set motd \"it's # 1\"");
    peer_ask(peers[1], MESSAGE_ASK_SWAP, &(struct ask_swap){peers[0]->client->welcome.player_id});

    rig_upgrade(rig, 100);
    assert_string_equal(rig->shard->context.settings.motd, "it's # 1");
    assert_int_equal(peer_ask(peers[0], MESSAGE_ANSWER_SWAP,
                              &(struct answer_swap){peers[1]->client->welcome.player_id, true}),
                     REFUSAL_NONE);
    assert_int_equal(client_own_member(peers[1]->client)->seat, 0);

    struct peer *late = rig_player(rig, "late");
    assert_int_equal(peer_join(late, "room"), REFUSAL_PASSWORD);
    peer_ask(late, MESSAGE_JOIN_ROOM, &(struct join_room){"room", "sesame"});
    assert_string_equal(late->client->chat.lines[0]->text, "hello");
    assert_int_equal(peers[0]->client->logins, 1);
}

TEST(a_match_with_bots_goes_exactly_as_it_would_have)
{
    uint64_t hashes[2];
    for (int upgrades = 0; upgrades < 2; upgrades++) {
        struct rig *rig = rig_open("quick_wait=0 rounds=0 time_per_round=10", 7,
                                   test_path(test_text("%d.db", upgrades)));
        struct peer *peer = rig_player(rig, "alice");
        peer_ask(peer, MESSAGE_QUICK_PLAY, NULL);
        for (int32_t tick = 100; tick <= 1500; tick += 100) {
            RUN_UNTIL(rig, peer_true_world(peer)->tick >= tick)
            if (upgrades) {
                rig_upgrade(rig, 50);
            }
        }

        /* Each tick is then run by itself, so the same one can be caught in both. */
        while (peer_true_world(peer)->tick < 1600) {
            rig->matches[0].waker.wake(&rig->matches[0].waker);
            rig_run(rig, 1);
        }
        hashes[upgrades] = world_hash(peer_true_world(peer));
        assert_true(peer->client->progress.matches_begun == 1 &&
                    peer->client->progress.rounds_saved >= 3);
        rig_close(rig);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

TEST(a_login_goes_through_whenever_an_upgrade_falls_in_it)
{
    struct rig *rig = rig_new("");
    for (int ms = 0; ms < 130; ms += 10) {
        struct peer *peer = rig_add(rig, test_text("p%d", ms));
        peer_set_faults(peer, "lag=20");
        peer_connect(peer);
        rig_run(rig, ms);
        rig_upgrade(rig, 0);
        rig_run(rig, 150);
        assert_int_equal(peer->client->stage, CLIENT_ONLINE);
    }
}

TEST(a_player_leaves_a_match_whenever_an_upgrade_falls_in_the_leaving)
{
    for (int ms = 0; ms < 80; ms += 2) {
        struct rig *rig = rig_open("", 1, ":memory:");
        struct peer *peers[3];
        rig_gather(rig, peers, 3);
        rig_start(rig, peers, 3);
        client_close(peers[1]->client, FAREWELL_LEAVING, &peers[1]->up.sink);
        rig_run(rig, ms);

        rig_upgrade(rig, 50);
        peer_say(peers[0], "anyone there?");
        rig_run(rig, 200);
        assert_int_equal(rig->shard->players.count, 2);
        assert_int_equal(peers[2]->client->chat.count, 1);
        rig_close(rig);
    }
}

TEST(spectators_held_seats_and_older_assets_are_handed_over)
{
    struct rig *rig = rig_new("");
    struct peer *peers[2];
    rig->assets = test_copy_assets("assets");
    test_edit("assets/game.ini", "[", "# changed\n[");
    rig_command(rig, "reload");
    struct peer *fan = rig_add(rig, "fan");
    for (int i = 0; i < 3; i++) {
        struct peer *peer = i < 2 ? (peers[i] = rig_add(rig, test_text("p%d", i))) : fan;
        peer->config.fetching = FETCH_TO_MEMORY;
        assert_int_equal(peer_log_in(peer), REFUSAL_NONE);
    }
    peer_create(peers[0], "room");
    peer_join(peers[1], "room");
    rig_start(rig, peers, 2);
    peer_ask(fan, MESSAGE_WATCH, &(struct watch){"room"});
    peers[1]->cut_off = true;
    RUN_UNTIL(rig, peer_player(peers[1])->session == NULL)

    rig_upgrade(rig, 100);
    assert_ptr_not_equal(peer_player(peers[0])->room->catalog, rig->shard->rooms.catalogs.newest);
    int snapshots = fan->client->play->prediction.snapshots;
    peers[1]->cut_off = false;
    RUN_UNTIL(rig, peers[1]->client->progress.matches_begun == 2)
    rig_run(rig, 1000);
    assert_true(fan->client->logins == 1 &&
                fan->client->play->prediction.snapshots > snapshots + 5);
}

TEST(a_locked_database_refuses_the_freeze_and_play_goes_on)
{
    struct rig *rig = rig_new("quick_wait=0 time_per_round=1 freeze_time=0 rounds=0");
    struct peer *peer = rig_player(rig, "alice");
    peer_ask(peer, MESSAGE_QUICK_PLAY, NULL);
    rig_sql(rig, "BEGIN IMMEDIATE");
    RUN_UNTIL(rig, rig->shard->rounds.unsaved > 0)

    struct error error;
    assert_false(freeze_shard(rig->shard, &error));
    assert_contains(error.text, "database");
    rig_sql(rig, "COMMIT");
    RUN_UNTIL(rig, peer->client->progress.rounds_saved >= 3)
}

TEST(a_handover_that_is_cut_or_from_a_later_version_is_refused_whole)
{
    struct rig *rig = rig_new("quick_wait=0");
    peer_ask(rig_player(rig, "alice"), MESSAGE_QUICK_PLAY, NULL);
    struct error error;
    struct buffer saved = {0};
    assert_true(freeze_shard(rig->shard, &error) && handover_save(rig->shard, &saved, &error));
    assert_non_null(saved.bytes);
    freeze_thaw(rig->shard);

    for (int later = 0; later < 2 && saved.bytes != NULL; later++) {
        struct shard *successor = rig_new_shard(rig);
        saved.bytes[2] += (uint8_t)(2 * later);
        assert_false(handover_load(successor, saved.bytes, saved.size - !later, &error));
        assert_contains(error.text, later ? "later version" : "cut short");
        assert_int_equal(successor->players.count + successor->rooms.count, 0);
        runtime_free_shard(successor);
    }
    buffer_release(&saved);
}
