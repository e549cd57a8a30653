/* What comes back after a crash, and what must not. */
#include <sys/stat.h>
#include <unistd.h>

#include "client/replay/playback.h"
#include "shardd/records/replay_files.h"
#include "tests/support/admin.h"
#include "tests/support/chat.h"

static struct room *the_room(struct rig *rig)
{
    return TAILQ_FIRST(&rig->shard->rooms.all);
}

static bool is_playing(const struct peer *peer)
{
    const struct client *client = peer->client;
    const struct player *player = peer_player(peer);
    return player != NULL && player->session != NULL && player->room != NULL &&
           client->stage == CLIENT_ONLINE && client->connection.id == player->session->id &&
           !player->room->lobby.is_paused && client->location == AT_MATCH &&
           !client->progress.awaits_match && prediction_has_begun(&client->play->prediction);
}

static void await_play(struct peer **peers, int count)
{
    for (int i = 0; i < count; i++) {
        RUN_UNTIL(peers[i]->rig, is_playing(peers[i]))
    }
    rig_run(peers[0]->rig, MS_PER_S);
    for (int i = 0; i < count; i++) {
        peer_stir(peers[i]);
    }
}

static void win_round(struct peer *winner, struct peer *loser)
{
    int round = peer_true_world(winner)->round;
    RUN_UNTIL(winner->rig, peer_true_world(winner)->phase == PHASE_PLAY)
    peer_stir(winner);
    peer_stir(loser);
    rig_sink(winner, loser);
    RUN_UNTIL(winner->rig, rig_sql(winner->rig, "SELECT max(round) FROM rounds") == round)
}

static struct score_line score_of(const struct peer *peer)
{
    const struct play *play = peer->client->play;
    return play->players[play->prediction.player].entry.score;
}

static const char *replay_path(struct rig *rig)
{
    return test_text("%s", replay_files_path(&rig->reader, match_id(the_room(rig)->match)).text);
}

static struct rig *in_round_two(const char *settings, struct peer *peers[2])
{
    struct rig *rig = rig_new(settings);
    rig_gather(rig, peers, 2);
    rig_start(rig, peers, 2);
    win_round(peers[0], peers[1]);
    rig_run(rig, 8 * MS_PER_S);
    return rig;
}

TEST(a_match_goes_on_from_the_interrupted_round_with_its_scores_and_its_id)
{
    struct peer *peers[2];
    struct rig *rig = in_round_two("rounds=3", peers);
    uint32_t map_seed = peer_true_world(peers[0])->map_seed;
    rig_sink(peers[1], peers[0]);

    rig_crash(rig);
    RUN_UNTIL(rig, is_playing(peers[0]) && is_playing(peers[1]))
    assert_contains(peer_chat(peers[0]), "The shard had to restart");
    assert_int_equal(peer_true_world(peers[0])->round, 2);
    assert_int_equal(peer_true_world(peers[0])->phase, PHASE_FREEZE);
    assert_int_equal(peer_true_world(peers[0])->map_seed, map_seed);
    assert_int_equal(score_of(peers[0]).wins, 1);
    assert_int_equal(score_of(peers[0]).deaths, 0);
    assert_int_equal(score_of(peers[1]).frags, 0);

    win_round(peers[1], peers[0]);
    win_round(peers[0], peers[1]);
    RUN_UNTIL(rig, peers[0]->client->location == AT_LOBBY)
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM matches"), 1);
    assert_int_equal(rig_sql(rig, "SELECT wins * 10 + rounds FROM players WHERE name = 'p0'"), 23);
    assert_int_equal(rig_sql(rig, "SELECT sum(matches) FROM players"), 2);
}

/* The kill comes just before the round's end, while its result waits, and after its commit. */
TEST(a_round_counts_once_whenever_the_crash_comes)
{
    for (int i = 0; i < 8; i++) {
        struct rig *rig = rig_open(i % 2 == 0 ? "rounds=1 time_per_round=2 freeze_time=0"
                                              : "rounds=2 time_per_round=2 freeze_time=0",
                                   (uint64_t)i + 1, test_path(test_text("%d.db", i)));
        struct peer *peers[2];
        rig_gather(rig, peers, 2);
        rig_start(rig, peers, 2);
        const char *path = replay_path(rig);
        RUN_UNTIL(rig, peer_true_world(peers[0])->tick > 3 * TICKS_PER_S / 2)
        if (i / 2 > 0) {
            RUN_UNTIL(rig, rig->shard->rounds.unsaved > 0)
            rig_run(rig, i / 2 - 1);
        }

        bool was_saved = rig_sql(rig, "SELECT count(*) FROM rounds") == 1;
        assert_int_equal(was_saved, i / 2 > 1);
        rig_crash(rig);
        assert_int_equal(rig->shard->rooms.match_count, was_saved && i % 2 == 0 ? 0 : 1);
        RUN_UNTIL(rig, rig->shard->rooms.match_count == 0 && rig->shard->rounds.unsaved == 0)
        assert_int_equal(rig_sql(rig, "SELECT count(*) FROM rounds"), 1 + i % 2);
        assert_int_equal(rig_sql(rig, "SELECT sum(rounds) FROM players"), 2 * (1 + i % 2));
        assert_true(test_verified_replay(path)->is_whole);
        rig_close(rig);
    }
}

TEST(a_replay_verifies_across_crashes_whatever_the_disk_kept_of_it)
{
    static const int kept_percents[] = {100, 99, 97, 50, 1, 0};
    struct rig *rig = rig_new("");
    struct peer *peer = rig_player(rig, "ann");
    peer_play(peer, PLAYLIST_TANKS);
    const char *path = replay_path(rig);

    for (int i = 0; i < 2 * COUNT_OF(kept_percents); i++) {
        rig_run(rig, 7 * MS_PER_S);
        rig_kill(rig);
        struct stat file;
        assert_int_equal(stat(path, &file), 0);
        assert_int_equal(truncate(path, file.st_size * kept_percents[i / 2] / 100), 0);
        if (i % 2 == 1) {
            assert_int_equal(truncate(path, file.st_size), 0); /* which fills it with zeros */
        }

        rig_restart(rig, (struct crash){0});
        await_play(&peer, 1);
        rig_run(rig, 6 * MS_PER_S);
        assert_string_equal(replay_path(rig), path);
        test_verified_replay(path);
    }
}

TEST(a_resumed_replay_has_its_names_until_they_are_forgotten)
{
    struct rig *rig = rig_new("");
    struct peer *peers[2] = {rig_player(rig, "Rumpel"), rig_player(rig, "ann")};
    peer_play(peers[0], PLAYLIST_BRAWL);
    peer_play(peers[1], PLAYLIST_BRAWL);
    const char *path = replay_path(rig);
    rig_run(rig, 7 * MS_PER_S);
    rig_crash(rig);
    await_play(peers, 2);
    assert_done(rig, "end_match 1");
    assert_done(rig, "forget Rumpel");
    test_verified_replay(path);

    struct error error;
    struct playback *playback = playback_new(replay_load(path, &error), 0);
    playback_seek(playback, playback->replay->last_tick);
    const char *names = "";
    for (int i = 0; i < MAX_PLAYERS; i++) {
        const struct roster_entry *entry = &playback->play->players[i].entry;
        names = entry->bot ? names : test_text("%s%s", names, entry->name);
    }
    assert_null(memmem(playback->replay->bytes.bytes, playback->replay->bytes.size, "Rumpel", 6));
    playback_free(playback);
    assert_string_equal(names, "(forgotten)ann");
}

TEST(a_match_waits_a_short_while_for_one_who_is_missing_and_holds_their_seat_for_the_grace)
{
    struct peer *peers[2];
    struct rig *rig = in_round_two("reconnect_grace=40", peers);
    peers[1]->cut_off = true;
    rig_crash(rig);
    peer_log_in(peers[0]);
    rig_run(rig, RESUME_WAIT_MS / 2);
    assert_true(peers[0]->client->room.paused);
    peer_type(rig_player(rig, "fan"), "/watch p0");
    rig_upgrade(rig, 100);
    assert_true(the_room(rig)->lobby.is_paused);

    rig_run(rig, RESUME_WAIT_MS / 2);
    await_play(peers, 1);
    assert_non_null(peer_player(peers[1]));
    RUN_UNTIL(rig, peer_player(peers[1]) == NULL)

    /* The crash was the shard's doing, so it costs them no rating. */
    RUN_UNTIL(rig, rig_sql(rig, "SELECT count(*) FROM rounds") == 2)
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM rating_changes WHERE round = 2"), 0);
}

TEST(a_room_that_nobody_comes_back_to_goes_with_its_checkpoint)
{
    struct peer *peers[2];
    struct rig *rig = in_round_two("", peers);
    peers[0]->cut_off = true;
    peers[1]->cut_off = true;
    rig_crash(rig);
    RUN_UNTIL(rig, rig->shard->rooms.count == 0 && rig->shard->players.count == 0)
    RUN_UNTIL(rig, rig_sql(rig, "SELECT count(*) FROM checkpoints") == 0)
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM checkpoint_seats"), 0);
}

TEST(only_a_seats_own_player_gets_it_even_where_no_key_claims_a_name)
{
    for (int claims = 0; claims <= 1; claims++) {
        struct rig *rig =
            rig_open(claims ? "" : "claim_names=false", 1, test_path(test_text("%d.db", claims)));
        struct peer *peers[2];
        rig_gather(rig, peers, 2);
        rig_start(rig, peers, 2);
        rig_run(rig, MS_PER_S);
        rig_crash(rig);

        assert_int_equal(peer_log_in(rig_add(rig, "p1")),
                         claims ? REFUSAL_NAME_IN_USE_CLAIMED : REFUSAL_NAME_IN_USE);
        assert_int_equal(peer_log_in(peers[1]), REFUSAL_NONE);
        assert_true(peers[1]->client->welcome.resumes);
        rig_close(rig);
    }
}

TEST(a_lobby_comes_back_with_its_rules_owner_bots_party_and_password)
{
    struct rig *rig = rig_new("");
    struct peer *peers[2] = {rig_player(rig, "ann"), rig_player(rig, "bob")};
    peers_form_party(peers, 2);
    peer_create(peers[0], "Secret Den");
    peer_type(peers[0], "/set rounds 7");
    peer_type(peers[1], "xylophone");
    peer_ask(peers[0], MESSAGE_ADD_BOT, &(struct add_bot){.point = 3});
    peer_ask(peers[0], MESSAGE_SET_PASSWORD, &(struct set_password){"sesame"});
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM checkpoints WHERE NOT instr(sealed, "
                                  "CAST('Secret' AS BLOB))"),
                     1);

    rig_crash(rig);
    rig_upgrade(rig, 0);
    RUN_UNTIL(rig, peer_player(peers[0])->session != NULL && peer_player(peers[1])->session != NULL)
    assert_contains(peer_type(peers[1], "/party"), "ann (leader), bob");
    const struct room_view *room = &peers[1]->client->room;
    assert_int_equal(room->settings.rounds, 7);
    assert_int_equal(room->members_count, 3);
    assert_int_equal(room->owner, peers[0]->client->welcome.player_id);
    assert_lacks(peer_chat(peers[0]), "xylophone");

    struct peer *cat = rig_player(rig, "cat");
    struct join_room join = {.name = "secret den", .password = "wrong"};
    assert_int_equal(peer_ask(cat, MESSAGE_JOIN_ROOM, &join), REFUSAL_PASSWORD);
    TEXT_COPY(join.password, "sesame");
    assert_int_equal(peer_ask(cat, MESSAGE_JOIN_ROOM, &join), REFUSAL_NONE);
    assert_int_equal(room->members_count, 4);
}

TEST(a_crew_is_back_in_its_own_tank)
{
    struct rig *rig = rig_new("");
    struct peer *peers[3] = {rig_player(rig, "ann"), rig_player(rig, "bob"),
                             rig_player(rig, "cat")};
    peer_play(peers[2], PLAYLIST_TANKS);
    peers_form_party(peers, 2);
    peer_type(peers[0], "/crew");
    peer_play(peers[0], PLAYLIST_TANKS);
    await_play(peers, 3);
    struct vehicle before = *peer_true_vehicle(peers[0]);

    rig_crash(rig);
    await_play(peers, 3);
    assert_ptr_equal(peer_true_vehicle(peers[0]), peer_true_vehicle(peers[1]));
    assert_ptr_not_equal(peer_true_vehicle(peers[0]), peer_true_vehicle(peers[2]));
    assert_int_equal(peer_true_vehicle(peers[0])->preset, before.preset);
    assert_int_equal(peer_true_vehicle(peers[0])->side, before.side);
}

TEST(a_checkpoint_that_is_stale_damaged_or_of_other_assets_is_dropped_and_no_other)
{
    static const char *const damages[] = {
        "UPDATE checkpoints SET sealed = x'' WHERE room = 1",
        "UPDATE checkpoints SET sealed = substr(sealed, 1, 100) WHERE room = 1",
        "UPDATE checkpoints SET sealed = randomblob(2000) WHERE room = 1",
        "DELETE FROM checkpoint_seats WHERE room = 1",
    };
    for (int i = 0; i < COUNT_OF(damages) + 2; i++) {
        struct rig *rig = rig_open("", 1, test_path(test_text("%d.db", i)));
        peer_play(rig_player(rig, "ann"), PLAYLIST_BRAWL);
        peer_play(rig_player(rig, "bob"), PLAYLIST_TANKS);
        rig_run(rig, MS_PER_S);
        rig_kill(rig);

        if (i < COUNT_OF(damages)) {
            rig_sql(rig, damages[i]);
        } else if (i == COUNT_OF(damages)) {
            rig->wall_offset_s += CHECKPOINT_LASTS_S + 10;
        } else {
            rig->assets = test_copy_assets("assets");
            test_edit("assets/vehicles/zephyr-2-medium.ini", "hit_points = ", "hit_points = 10 ; ");
            assert_true(rig->controls.reload(&rig->controls, &(struct error){0}));
        }
        rig_restart(rig, (struct crash){0});
        rig_run(rig, MS_PER_S);

        int left = i < COUNT_OF(damages) ? 1 : 0;
        assert_int_equal(rig->shard->rooms.count, left);
        assert_int_equal(rig_sql(rig, "SELECT count(*) FROM checkpoints"), left);
        rig_close(rig);
    }
}

TEST(a_room_that_has_not_changed_for_long_is_not_stale)
{
    struct rig *rig = rig_new("");
    peer_create(rig_player(rig, "ann"), "den");
    rig->wall_offset_s += 10 * S_PER_HOUR;
    rig_run(rig, 61 * MS_PER_S);
    rig_crash(rig);
    assert_int_equal(rig->shard->rooms.count, 1);
}

TEST(a_room_that_crashes_the_shard_again_is_not_restored_but_the_others_are)
{
    struct rig *rig = rig_new("");
    struct peer *peers[2] = {rig_player(rig, "ann"), rig_player(rig, "bob")};
    peer_create(peers[0], "bad");
    peer_create(peers[1], "good");
    struct crash by_bad = {true, rooms_find(&rig->shard->rooms, "bad")->id};

    rig_kill(rig);
    rig_restart(rig, by_bad);
    assert_int_equal(rig->shard->rooms.count, 2);
    rig_run(rig, 30 * MS_PER_S);
    rig_upgrade(rig, 0);
    rig_run(rig, MS_PER_S);
    rig_kill(rig);
    rig_restart(rig, by_bad);
    assert_int_equal(rig->shard->rooms.count, 1);
    assert_non_null(rooms_find(&rig->shard->rooms, "good"));

    /* Where no room is known to be at fault, each is. */
    for (int left = 1; left >= 0; left--) {
        rig_kill(rig);
        rig_restart(rig, (struct crash){.has_faulted = true});
        assert_int_equal(rig->shard->rooms.count, left);
    }
}

TEST(kills_count_against_a_room_only_in_quick_succession)
{
    struct rig *rig = rig_new("");
    peer_create(rig_player(rig, "ann"), "den");
    for (int i = 0; i < 2 * MOST_RESTORATIONS; i++) {
        rig_crash(rig);
        assert_int_equal(rig->shard->rooms.count, 1);
        rig_run(rig, i == MOST_RESTORATIONS - 1 ? 3 * MS_PER_S : 200);
    }
    rig_crash(rig);
    assert_int_equal(rig->shard->rooms.count, 0);
}

TEST(nothing_comes_back_after_an_orderly_stop_or_without_the_setting)
{
    struct peer *peers[2];
    struct rig *rig = in_round_two("", peers);
    rig_set(rig, "resume_matches=false");
    RUN_UNTIL(rig, rig_sql(rig, "SELECT count(*) FROM checkpoints") == 0)
    win_round(peers[0], peers[1]);
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM checkpoints"), 0);

    rig_set(rig, "resume_matches=true");
    rig_run(rig, MS_PER_S);
    rig_crash(rig);
    await_play(peers, 2);
    assert_int_equal(score_of(peers[0]).wins, 2);

    assert_done(rig, "stop");
    rig_crash(rig);
    assert_int_equal(rig->shard->rooms.count, 0);
}

TEST(a_database_that_is_locked_at_the_start_costs_no_match)
{
    struct peer *peers[2];
    struct rig *rig = in_round_two("", peers);
    peer_play(rig_player(rig, "ann"), PLAYLIST_BRAWL);
    rig_run(rig, MS_PER_S);
    rig_kill(rig);
    assert_true(sql_script(&rig->reader, "BEGIN IMMEDIATE"));
    rig_restart(rig, (struct crash){0});
    assert_true(sql_script(&rig->reader, "COMMIT"));

    assert_int_equal(rig->shard->rooms.match_count, 2);
    await_play(peers, 2);
    win_round(peers[1], peers[0]);
}

TEST(a_party_whose_first_room_cannot_come_back_costs_no_other_room)
{
    struct rig *rig = rig_new("");
    struct peer *peers[2] = {rig_player(rig, "ann"), rig_player(rig, "bob")};
    peer_create(rig_player(rig, "owner"), "doomed");
    peers_form_party(peers, 2);
    peer_join(peers[0], "doomed");
    peer_ask(peers[1], MESSAGE_LEAVE_ROOM, NULL);
    peer_create(peers[1], "den");

    rig_kill(rig);
    rig_sql(rig, "DELETE FROM checkpoint_seats WHERE player = 3");
    rig_restart(rig, (struct crash){0});
    assert_null(rooms_find(&rig->shard->rooms, "doomed"));
    RUN_UNTIL(rig, peer_player(peers[1]) != NULL && peer_player(peers[1])->session != NULL)
    assert_string_equal(peer_player(peers[1])->room->name, "den");
}
