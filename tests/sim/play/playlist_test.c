/* Hunt, Brawl and Tanks through the whole stack: starting, rolling on, and coming and going. */
#include "client/replay/playback.h"
#include "shardd/records/replay_files.h"
#include "tests/support/peer.h"

static const struct match *match_of(const struct peer *peer)
{
    return peer_player(peer)->room->match;
}

static player_index index_of(const struct peer *peer)
{
    return peer->client->play->prediction.player;
}

static int32_t id_of(const struct peer *peer)
{
    return peer->client->welcome.player_id;
}

static void assert_steers(struct peer *peer)
{
    peer_order(peer, ORDER_SPEED, 17 * UNIT_PER_S);
    rig_run(peer->rig, REQUEST_SETTLES_MS);
    assert_int_equal(peer_true_vehicle(peer)->state, VEHICLE_ALIVE);
    assert_int_equal(peer_true_vehicle(peer)->motion.speed_goal, 17 * UNIT_PER_S);
}

/* Plays out the match, however long it is. */
static void await_results(struct peer *peer)
{
    for (int minute = 0; minute < 6 && peer->client->location == AT_MATCH; minute++) {
        int64_t until_ms = peer->rig->now_ms + 60000;
        RUN_UNTIL(peer->rig, peer->client->location != AT_MATCH || peer->rig->now_ms >= until_ms)
    }
    assert_int_equal(peer->client->location, AT_LOBBY);
}

static void climb_in(struct peer *guest, struct peer *host)
{
    assert_int_equal(peer_ask(guest, MESSAGE_CLIMB_IN, &(struct climb_in){id_of(host)}),
                     REFUSAL_NONE);
    assert_int_equal(client_seat_asker(host->client)->id, id_of(guest));
    peer_ask(host, MESSAGE_ANSWER_SWAP, &(struct answer_swap){id_of(guest), true});
}

TEST(brawl_and_tanks_start_at_once_and_hunt_waits)
{
    struct rig *rig = rig_new("quick_wait=5");
    for (enum playlist playlist = PLAYLIST_HUNT; playlist < PLAYLIST_COUNT; playlist++) {
        struct peer *peer = rig_player(rig, playlist_get(playlist)->name);
        int64_t asked_ms = rig->now_ms;
        peer_play(peer, playlist);
        assert_int_equal(peer->client->room.playlist, playlist);
        if (playlist == PLAYLIST_HUNT) {
            assert_between(rig->now_ms - asked_ms, 5000, 5300);
        } else {
            assert_between(rig->now_ms - asked_ms, 0, 300);
            assert_steers(peer);
        }
    }
    assert_int_equal(rig->shard->rooms.count, 3);
}

TEST(the_shard_screen_counts_the_people_in_each_playlist)
{
    static const enum playlist choices[] = {PLAYLIST_TANKS, PLAYLIST_BRAWL, PLAYLIST_TANKS};
    struct rig *rig = rig_new("");
    struct peer *visitor = rig_player(rig, "visitor");
    for (int i = 0; i < COUNT_OF(choices); i++) {
        peer_play(rig_player(rig, test_text("p%d", i)), choices[i]);
    }
    rig_run(rig, 2000);

    const struct shard_screen *screen = &visitor->client->shard_screen;
    assert_int_equal(screen->playlists_count, 3);
    for (int i = 0; i < screen->playlists_count; i++) {
        assert_int_equal(screen->playlists[i].playlist, PLAYLIST_HUNT + i);
        assert_int_equal(screen->playlists[i].players, i);
    }
    assert_int_equal(peer_ask(visitor, MESSAGE_PLAY, &(struct play_request){PLAYLIST_COUNT}),
                     REFUSAL_NO_SUCH_CHOICE);
}

TEST(tanks_ends_with_one_winning_side_and_awards_and_rolls_on_to_the_next_map)
{
    struct rig *rig = rig_new("");
    struct peer *peer = rig_player(rig, "alice");
    peer_play(peer, PLAYLIST_TANKS);
    int first_map = peer->client->play->settings.map;
    await_results(peer);

    const struct play_totals *totals = &peer->client->play->totals;
    assert_int_equal(totals->side_wins[0], totals->last_scores[0] > totals->last_scores[1]);
    assert_int_equal(totals->side_wins[1], totals->last_scores[1] > totals->last_scores[0]);
    assert_true(totals->last_scores[0] + totals->last_scores[1] > 100);
    assert_true(totals->ending.awards_count >= 3);

    int64_t ended_ms = rig->now_ms;
    RUN_UNTIL(rig, peer->client->progress.matches_begun == 2)
    assert_between(rig->now_ms - ended_ms, 5000, 10000);
    assert_int_not_equal(peer->client->play->settings.map, first_map);
    rig_run(rig, REQUEST_SETTLES_MS);
    assert_steers(peer);
}

TEST(a_newcomer_takes_over_a_living_bot_at_once_in_every_playlist)
{
    struct rig *rig = rig_new("quick_wait=0 freeze_time=0");
    for (enum playlist playlist = PLAYLIST_HUNT; playlist < PLAYLIST_COUNT; playlist++) {
        struct peer *first = rig_player(rig, test_text("first%d", playlist));
        struct peer *late = rig_player(rig, test_text("late%d", playlist));
        peer_play(first, playlist);
        rig_run(rig, 2000);
        int bots = match_bot_count(match_of(first));

        peer_play(late, playlist);
        assert_ptr_equal(match_of(late), match_of(first));
        assert_steers(late);
        assert_int_equal(match_bot_count(match_of(first)), bots - 1);
        assert_int_not_equal(peer_true_vehicle(late)->side, peer_true_vehicle(first)->side);
    }
}

TEST(where_wrecks_return_a_bot_drives_on_for_one_who_leaves)
{
    struct rig *rig = rig_new("");
    struct peer *stayer = rig_player(rig, "stayer");
    struct peer *leaver = rig_player(rig, "leaver");
    peer_play(stayer, PLAYLIST_TANKS);
    peer_play(leaver, PLAYLIST_TANKS);

    /* More often than the match has slots for players. */
    for (int i = 0; i < MAX_PLAYERS; i++) {
        peer_ask(leaver, MESSAGE_LEAVE_ROOM, NULL);
        const struct world *world = peer_true_world(stayer);
        assert_int_equal(match_bot_count(match_of(stayer)), world->vehicle_count - 1);
        for (int point = 0; point < world->vehicle_count; point++) {
            assert_int_not_equal(world->vehicles[point].seats[0].player, NOBODY);
        }
        rig_run(rig, 750);
        peer_play(leaver, PLAYLIST_TANKS);
    }
}

TEST(one_who_keeps_leaving_brawl_and_returning_loses_the_rounds_frags_only_once)
{
    struct rig *rig = rig_new("");
    struct peer *alice = rig_player(rig, "alice");
    struct peer *bob = rig_player(rig, "bob");
    peer_play(alice, PLAYLIST_BRAWL);
    peer_play(bob, PLAYLIST_BRAWL);
    rig_run(rig, REQUEST_SETTLES_MS);
    peer_true_vehicle(bob)->shield_ends_tick = 0;
    peer_true_vehicle(bob)->hit_points = 1;
    rig_sink(alice, bob);
    assert_int_equal(alice->client->play->players[index_of(alice)].entry.score.frags, 1);

    for (int i = 0; i < 3; i++) {
        peer_ask(alice, MESSAGE_LEAVE_ROOM, NULL);
        rig_upgrade(rig, 50);
        peer_play(alice, PLAYLIST_BRAWL);
        rig_run(rig, REQUEST_SETTLES_MS);
        const struct roster_entry *entry = &bob->client->play->players[index_of(alice)].entry;
        assert_int_equal(entry->presence, PRESENCE_PLAYING);
        assert_int_equal(entry->score.frags, 0);
    }
}

TEST(a_round_of_hunt_among_only_bots_ends_within_three_seconds)
{
    struct rig *rig = rig_new("quick_wait=0 freeze_time=0");
    struct peer *peer = rig_player(rig, "alice");
    peer_play(peer, PLAYLIST_HUNT);
    rig_run(rig, 500);
    rig_sink(peer, peer);
    assert_true(world_count_living_sides(peer_true_world(peer)) > 1);

    int64_t sunk_ms = rig->now_ms;
    RUN_UNTIL(rig, peer->client->play->prediction.confirmed->round == 2)
    assert_between(rig->now_ms - sunk_ms, 1000, 3000);
}

TEST(leaving_hunt_and_coming_back_brings_no_second_life)
{
    struct rig *rig = rig_new("quick_wait=0 freeze_time=0");
    struct peer *alice = rig_player(rig, "alice");
    struct peer *bob = rig_player(rig, "bob");
    peer_play(alice, PLAYLIST_HUNT);
    peer_play(bob, PLAYLIST_HUNT);
    rig_run(rig, REQUEST_SETTLES_MS);
    rig_sink(alice, bob);
    peer_ask(bob, MESSAGE_LEAVE_ROOM, NULL);
    peer_play(bob, PLAYLIST_HUNT);
    rig_run(rig, REQUEST_SETTLES_MS);

    int vehicle;
    int seat;
    assert_false(world_find_seat(peer_true_world(bob), index_of(bob), &vehicle, &seat));
    rig_sink(alice, alice);
    RUN_UNTIL(rig, bob->client->play->prediction.confirmed->round == 2)
    rig_run(rig, REQUEST_SETTLES_MS);
    assert_steers(bob);
}

TEST(a_friend_climbs_in_as_gunner_and_out_again_into_a_tank_of_their_own)
{
    struct rig *rig = rig_new("");
    struct peer *host = rig_player(rig, "host");
    struct peer *guest = rig_player(rig, "guest");
    peer_play(host, PLAYLIST_TANKS);
    peer_play(guest, PLAYLIST_TANKS);
    rig_run(rig, REQUEST_SETTLES_MS);
    int bots = match_bot_count(match_of(host));

    climb_in(guest, host);
    assert_int_equal(peer_true_vehicle(host)->seats[1].player, index_of(guest));
    assert_int_equal(client_own_member(guest->client)->seat, 1);
    assert_int_equal(match_bot_count(match_of(host)), bots + 1);

    peer_ask(guest, MESSAGE_CLIMB_IN, &(struct climb_in){0});
    assert_int_equal(peer_true_vehicle(host)->seats[1].player, NOBODY);
    assert_int_equal(peer_true_vehicle(guest)->side, peer_true_vehicle(host)->side);
    assert_int_equal(match_bot_count(match_of(host)), bots);
    assert_steers(guest);
}

TEST(a_gunner_whose_driver_leaves_gets_a_bot_and_drives_in_the_next_match)
{
    struct rig *rig = rig_new("");
    struct peer *host = rig_player(rig, "host");
    struct peer *guest = rig_player(rig, "guest");
    peer_play(host, PLAYLIST_TANKS);
    peer_play(guest, PLAYLIST_TANKS);
    rig_run(rig, REQUEST_SETTLES_MS);
    climb_in(guest, host);
    peer_quit(host);

    player_index driver = peer_true_vehicle(guest)->seats[0].player;
    assert_true(driver != NOBODY && guest->client->play->players[driver].entry.bot);

    await_results(guest);
    RUN_UNTIL(rig, guest->client->progress.matches_begun == 2)
    rig_run(rig, REQUEST_SETTLES_MS);
    assert_steers(guest);
}

TEST(a_match_of_tanks_goes_exactly_as_it_would_have_without_upgrades)
{
    uint64_t hashes[2];
    for (int upgrades = 0; upgrades < 2; upgrades++) {
        struct rig *rig = rig_open("", 7, test_path(test_text("%d.db", upgrades)));
        struct peer *peer = rig_player(rig, "alice");
        peer_play(peer, PLAYLIST_TANKS);
        for (int32_t tick = 100; tick <= 1500; tick += 100) {
            RUN_UNTIL(rig, peer_true_world(peer)->tick >= tick)
            if (upgrades) {
                rig_upgrade(rig, 50);
            }
        }

        RUN_UNTIL(rig, peer_true_world(peer)->tick == 1600)
        const struct world *world = peer_true_world(peer);
        hashes[upgrades] = world_hash(world);
        assert_true(world->side_points[0] + world->side_points[1] > 0);
        assert_int_equal(peer->client->progress.matches_begun, 1);
        assert_int_equal(peer_player(peer)->room->lobby.playlist, PLAYLIST_TANKS);
        rig_close(rig);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

/* With a latecomer, an upgrade and a departure in it. */
static struct replay *record(struct rig *rig, enum playlist playlist)
{
    struct peer *first = rig_player(rig, test_text("first%d", playlist));
    struct peer *late = rig_player(rig, test_text("late%d", playlist));
    peer_play(first, playlist);
    struct path path = replay_files_path(&rig->reader, match_id(match_of(first)));
    rig_run(rig, 2000);
    peer_play(late, playlist);
    rig_upgrade(rig, 50);
    rig_run(rig, 20000);
    peer_quit(first);
    rig_run(rig, 20000);
    peer_quit(late);

    RUN_UNTIL(rig, rig->shard->rooms.count == 0 && store_is_idle(rig->store))
    struct replay *replay = test_verified_replay(path.text);
    assert_true(replay->is_whole);
    return replay;
}

TEST(every_playlist_leaves_a_replay_that_verifies_and_only_hunts_is_of_the_first_version)
{
    struct rig *rig = rig_new("quick_wait=0");
    assert_int_equal(record(rig, PLAYLIST_HUNT)->header.version, CLASSIC_REPLAY_VERSION);
    assert_int_equal(record(rig, PLAYLIST_BRAWL)->header.version, REPLAY_VERSION);

    struct replay *replay = record(rig, PLAYLIST_TANKS);
    assert_int_equal(replay->header.version, REPLAY_VERSION);

    /* Its frames have the points too. */
    struct error error;
    struct buffer bytes = {0};
    buffer_append(&bytes, replay->bytes.bytes, replay->bytes.size);
    struct playback *playback = playback_new(replay_open(&bytes, &error), 0);
    playback_seek(playback, replay->last_tick);
    playback_update(playback, 1);
    int32_t points = playback->frame->side_points[0] + playback->frame->side_points[1];
    playback_free(playback);
    assert_true(points > 0);
}
