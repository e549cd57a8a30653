/* Crews and teams through the whole stack, the owner's other powers, and downloading assets. */
#include <sodium.h>

#include "base/file.h"
#include "client/match/standings.h"
#include "tests/support/peer.h"

static int preset(const char *id)
{
    return catalog_find_preset(&test_catalog()->rules, id);
}

static void go_ashore(struct peer *owner)
{
    struct change_settings change = {owner->client->room.settings};
    change.settings.theatre = THEATRE_LAND;
    change.settings.teams = true;
    change.settings.freeze_time = 0;
    assert_int_equal(peer_ask(owner, MESSAGE_CHANGE_SETTINGS, &change), REFUSAL_NONE);
}

static void take_point(struct peer *peer, int point)
{
    peer_ask(peer, MESSAGE_CHOOSE_FACTION, &(struct choose_faction){1});
    assert_int_equal(peer_ask(peer, MESSAGE_CHOOSE_POINT, &(struct choose_point){point}),
                     REFUSAL_NONE);
    peer_ask(peer, MESSAGE_CHOOSE_PRESET, &(struct choose_preset){preset("zephyr-2-medium")});
}

TEST(team_and_crew_chat_reach_only_their_own_also_after_a_reconnect)
{
    static const int points[] = {0, 0, 2, 1};
    static const int heard[] = {3, 3, 2, 1};
    struct rig *rig = rig_new("");
    struct peer *peers[4];
    rig_gather(rig, peers, 4);
    go_ashore(peers[0]);
    for (int i = 0; i < 4; i++) {
        take_point(peers[i], points[i]);
    }
    rig_start(rig, peers, 4);

    for (enum chat_channel channel = CHAT_ROOM; channel <= CHAT_CREW; channel++) {
        client_say(peers[0]->client, channel, "psst");
    }
    rig_run(rig, 200);
    peer_log_in(peers[3]);
    rig_run(rig, 200);
    for (int i = 0; i < 4; i++) {
        assert_int_equal(peers[i]->client->chat.count, heard[i]);
    }
}

TEST(the_scoreboard_keeps_crews_together_and_names_their_team)
{
    static const int points[] = {2, 1, 2, 1};
    static const char *const notes[] = {" (crew A3)", " (crew A3)", " (crew B2)", " (crew B2)"};
    struct rig *rig = rig_new("");
    struct peer *peers[4];
    rig_gather(rig, peers, 4);
    go_ashore(peers[0]);
    for (int i = 0; i < 4; i++) {
        take_point(peers[i], points[i]);
    }
    rig_start(rig, peers, 4);
    rig_run(rig, 200);

    struct play *play = peers[1]->client->play;
    prediction_update(&play->prediction, rig->now_ms);
    const struct roster_entry *standings[MAX_PLAYERS];
    assert_int_equal(standings_all(play, standings), 4);
    for (int i = 0; i < 4; i++) {
        char note[STANDING_NOTE_SIZE];
        assert_string_equal(standings_note(play, standings[i], note), notes[i]);
    }

    assert_int_equal(standings_best(play, standings, 2), 2);
    assert_int_equal(standings[1]->score.player, play->prediction.player);
}

TEST(a_bot_driver_follows_callouts_and_gives_up_its_seat)
{
    struct rig *rig = rig_new("");
    struct peer *peer;
    rig_gather(rig, &peer, 1);
    go_ashore(peer);
    take_point(peer, 0);
    peer_ask(peer, MESSAGE_TAKE_SEAT, &(struct take_seat){1});
    peer_ask(peer, MESSAGE_ADD_BOT, &(struct add_bot){2, 0});
    rig_start(rig, &peer, 1);
    RUN_UNTIL(rig, peer_true_vehicle(peer)->motion.speed > 50 * UNIT_PER_S)

    peer_ask(peer, MESSAGE_CALL_OUT, &(struct call_out){1});
    assert_string_equal(peer->client->chat.lines[0]->text, "Halt!");
    rig_run(rig, 5000);
    assert_int_equal(peer_true_vehicle(peer)->motion.speed, 0);
    peer_ask(peer, MESSAGE_CALL_OUT, &(struct call_out){0});
    rig_run(rig, 3000);
    assert_true(peer_true_vehicle(peer)->motion.speed_goal != 0 ||
                peer_true_vehicle(peer)->motion.heading !=
                    peer_true_vehicle(peer)->motion.heading_goal);

    prediction_update(&peer->client->play->prediction, rig->now_ms);
    client_change_seat(peer->client, 0, rig->now_ms);
    rig_run(rig, 200);
    assert_int_equal(peer_true_vehicle(peer)->seats[0].player,
                     peer->client->play->prediction.player);
}

TEST(a_hidden_enemy_changes_neither_the_bytes_nor_the_timing_of_what_arrives)
{
    int64_t traffic[2];
    for (int busy = 0; busy <= 1; busy++) {
        struct rig *rig = rig_open("", 1, ":memory:");
        struct peer *peers[2];
        rig_gather(rig, peers, 2);
        go_ashore(peers[0]);
        take_point(peers[0], 0);
        take_point(peers[1], 1);
        rig_start(rig, peers, 2);
        for (int i = 0; i < 100; i++, rig_run(rig, 50)) {
            if (busy) {
                peer_order(peers[1], ORDER_RUDDER, i % 3 - 1);
            }
        }
        assert_int_equal(peers[0]->client->play->prediction.confirmed->vehicles[1].state,
                         VEHICLE_HIDDEN);
        traffic[busy] = peers[0]->bytes_down * 1000 + peers[0]->datagrams_down;
        rig_close(rig);
    }
    assert_int_equal(traffic[0], traffic[1]);
}

TEST(those_without_a_seat_go_back_to_the_shard_screen_at_the_start)
{
    struct rig *rig = rig_new("");
    struct peer *peers[2];
    rig_gather(rig, peers, 2);
    go_ashore(peers[0]);
    assert_int_equal(peer_ask(peers[0], MESSAGE_START_MATCH, &(struct start_match){true}),
                     REFUSAL_NOT_SEATED);
    take_point(peers[0], 0);
    assert_int_equal(peer_ask(peers[0], MESSAGE_START_MATCH, &(struct start_match){false}),
                     REFUSAL_NONE);
    assert_true(peers[0]->client->location == AT_MATCH &&
                peers[1]->client->location == AT_SHARD_SCREEN);
    assert_int_equal(peers[1]->client->notice.refusal, REFUSAL_NO_SEAT);
}

TEST(the_shard_remembers_a_players_faction_and_last_preset)
{
    struct rig *rig = rig_new("");
    struct peer *peer;
    rig_gather(rig, &peer, 1);
    go_ashore(peer);
    take_point(peer, 0);
    peer_quit(peer);

    peer_log_in(peer);
    peer_create(peer, "again");
    go_ashore(peer);
    peer_ask(peer, MESSAGE_CHOOSE_POINT, &(struct choose_point){3});
    assert_int_equal(client_own_member(peer->client)->faction, 1);
    assert_int_equal(peer->client->room.points[3].preset, preset("zephyr-2-medium"));
}

TEST(a_password_guards_a_room_and_the_owner_can_hand_it_over)
{
    struct rig *rig = rig_new("");
    struct peer *owner;
    struct peer *guest = rig_player(rig, "guest");
    rig_gather(rig, &owner, 1);
    peer_ask(owner, MESSAGE_SET_PASSWORD, &(struct set_password){"a longer one"});
    peer_ask(owner, MESSAGE_SET_PASSWORD, &(struct set_password){"sésame"});
    assert_true(guest->client->shard_screen.rooms[0].has_password);
    assert_int_equal(peer_join(guest, "room"), REFUSAL_PASSWORD);
    assert_int_equal(peer_ask(guest, MESSAGE_CREATE_ROOM,
                              &(struct create_room){.name = "room", .or_join = true}),
                     REFUSAL_PASSWORD);
    assert_int_equal(peer_ask(guest, MESSAGE_JOIN_ROOM, &(struct join_room){"room", "sésame"}),
                     REFUSAL_NONE);
    assert_int_equal(peer_ask(guest, MESSAGE_SET_PASSWORD, &(struct set_password){""}),
                     REFUSAL_NOT_OWNER);

    peer_ask(owner, MESSAGE_HAND_OVER, &(struct hand_over){guest->client->welcome.player_id});
    peer_quit(owner);
    assert_true(guest->client->location == AT_LOBBY && client_owns_room(guest->client));
}

static enum refusal log_in_bare(struct peer *peer, enum fetching fetching)
{
    library_close(peer->config.library);
    peer->config.fetching = fetching;
    return peer_log_in(peer);
}

static void close_library(void *library)
{
    library_close(library);
}

TEST(a_client_with_no_assets_downloads_them_over_a_bad_link_and_then_has_them_cached)
{
    struct library *library = test_alloc(sizeof *library);
    test_defer(close_library, library);
    struct rig *rig = rig_new("");
    struct peer *peer = rig_add(rig, "alice");
    peer->config.library = library;
    peer_set_faults(peer, "lag=30,loss=20,reorder=10");

    assert_int_equal(log_in_bare(peer, FETCH_CACHED), REFUSAL_ASSETS_DIFFER);
    assert_contains(peer->client->farewell_text, "weapons/mine.ini is missing");
    assert_int_equal(log_in_bare(peer, FETCH_TO_MEMORY), REFUSAL_NONE);
    assert_false(file_exists(test_path("cache")));
    assert_int_equal(log_in_bare(peer, FETCH_TO_CACHE), REFUSAL_NONE);
    assert_int_equal(log_in_bare(peer, FETCH_CACHED), REFUSAL_NONE);
    assert_memory_equal(peer->client->rules, &test_catalog()->rules, sizeof(struct ruleset));

    char hash[KEY_TEXT_SIZE];
    key_format(test_catalog()->files.assets[0].hash, hash);
    test_write(test_text("cache/hulldown/assets/%s", hash), "damaged");
    assert_int_equal(log_in_bare(peer, FETCH_CACHED), REFUSAL_ASSETS_DIFFER);
}

TEST(a_shard_cannot_pass_off_another_file_a_path_or_an_oversized_one)
{
    static struct welcome welcome = {.assets_count = 1};
    static struct asset_part parts[] = {{"weapons/mine.ini", 1, 1, "x"},
                                        {"../../x.ini", 0, 0},
                                        {"weapons/mine.ini", 1 << 30, ASSET_PART_SIZE}};
    for (int i = 0; i < COUNT_OF(parts); i++) {
        struct error error;
        crypto_hash_sha256(welcome.assets[0].bytes, (const uint8_t *)parts[i].name,
                           strlen(parts[i].name) + 1);
        struct download *download = download_new(&welcome, &(struct asset_set){0}, true);
        assert_false(download_take_part(download, &parts[i], &error));
        download_free(download);
    }
    assert_false(file_exists(test_path("cache")));
}
