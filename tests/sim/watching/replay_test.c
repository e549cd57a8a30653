/* Recording, keeping, fetching, playing and verifying replays. */
#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"
#include "client/replay/playback.h"
#include "room/sim/arena/random.h"
#include "room/sim/mode.h"
#include "shardd/players/player.h"
#include "shardd/records/replay_files.h"
#include "shardd/rooms/room.h"
#include "shardd/rooms/spectators.h"
#include "shardd/store/schema.h"
#include "tests/support/admin.h"
#include "tests/support/peer.h"
#include "tests/support/test.h"

#include "client/replay/replay_verify.h"
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    SIMULATED_MATCHES = 100
};

static void change_rules(struct peer *owner, int mode, int theatre, int rounds, int seconds)
{
    struct change_settings change = {owner->client->room.settings};
    change.settings.mode = mode;
    change.settings.theatre = theatre;
    change.settings.rounds = rounds;
    change.settings.time_per_round = seconds;
    change.settings.freeze_time = 0;
    assert_int_equal(peer_ask(owner, MESSAGE_CHANGE_SETTINGS, &change), REFUSAL_NONE);
}

static void found_crews(struct peer **peers, int count)
{
    for (int i = 0; i < count; i++) {
        peer_ask(peers[i], MESSAGE_CHOOSE_POINT, &(struct choose_point){i});
        peer_ask(peers[i], MESSAGE_CHOOSE_PRESET,
                 &(struct choose_preset){peers[i]->client->room.points[i].preset});
    }
}

/* About three orders a second each, until the match is over and stored. */
static void fight(struct rig *rig, struct peer **peers, int count)
{
    static const enum order_kind kinds[] = {ORDER_HEADING, ORDER_HEADING, ORDER_SPEED,
                                            ORDER_LOAD,    ORDER_FIRE,    ORDER_BEARING};
    static const int most[ORDER_PLAYER_KINDS] = {[ORDER_HEADING] = FULL_TURN - 1,
                                                 [ORDER_BEARING] = FULL_TURN - 1,
                                                 [ORDER_SPEED] = 3000,
                                                 [ORDER_LOAD] = 3};

    while (rig->shard->rooms.match_count > 0 || !store_is_idle(rig->store)) {
        struct client *client = peers[random_between(&rig->random, 0, count - 1)]->client;
        enum order_kind kind = kinds[random_between(&rig->random, 0, COUNT_OF(kinds) - 1)];
        if (client->location == AT_MATCH) {
            prediction_order(&client->play->prediction, kind,
                             random_between(&rig->random, 0, most[kind]), rig->now_ms);
        }
        rig_run(rig, 333 / count);
    }
}

static const char *path_of_match(const struct peer *peer)
{
    struct path path =
        replay_files_path(&peer->rig->reader, match_id(peer_player(peer)->room->match));
    return test_text("%s", path.text);
}

/* Returns the path of its replay. */
static const char *play_a_match(struct rig *rig, struct peer **peers, int count, int seconds)
{
    rig_gather(rig, peers, count);
    change_rules(peers[0], MODE_DEATHMATCH, THEATRE_SEA, 1, seconds);
    rig_start(rig, peers, count);
    const char *path = path_of_match(peers[0]);
    fight(rig, peers, count);
    return path;
}

static void free_playback(void *playback)
{
    playback_free(playback);
}

static struct playback *open_playback(const char *path)
{
    struct error error;
    struct replay *replay = replay_load(path, &error);
    assert_non_null(replay);
    struct playback *playback = playback_new(replay, 0);
    test_defer(free_playback, playback);
    return playback;
}

static void play_to_the_end(struct playback *playback)
{
    playback->speed = 16;
    while (!playback_has_ended(playback)) {
        playback_update(playback, playback->at_ms + 100);
    }
}

static int64_t size_of(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? status.st_size : -1;
}

static bool file_holds(const char *path, const char *text)
{
    struct error error;
    size_t size;
    char *bytes = file_read(path, MAX_REPLAY_SIZE, &size, &error);
    test_defer(free, bytes);
    return memmem(bytes, size, text, strlen(text)) != NULL;
}

static void assert_stored_scores(struct rig *rig, const struct play *play, int people)
{
    for (const struct play_player *player = play->players; player < play->players + MAX_PLAYERS;
         player++) {
        const struct score_line *score = &player->entry.score;
        if (player->known && !player->entry.bot) {
            assert_int_equal(
                rig_sql(rig,
                        test_text("SELECT count(*) FROM players WHERE name = '%s' AND wins = %d "
                                  "AND frags = %d AND deaths = %d",
                                  player->entry.name, score->wins, score->frags, score->deaths)),
                1);
            people--;
        }
    }
    assert_int_equal(people, 0);
}

TEST(replays_of_matches_on_bad_links_verify_and_end_on_the_stored_score)
{
    int64_t deaths = 0;
    for (int seed = 0; seed < SIMULATED_MATCHES; seed++) {
        struct rig *rig = rig_open("", (uint64_t)seed, test_path(test_text("%d.db", seed)));
        struct peer *peers[3];
        int theatre = seed % 2;
        rig_gather(rig, peers, 3);
        change_rules(peers[0], seed / 2 % 2, theatre, 2, 12);
        found_crews(peers, theatre == THEATRE_LAND ? 3 : 0);
        peer_ask(peers[0], MESSAGE_ADD_BOT, &(struct add_bot){2, 3});
        rig_start(rig, peers, 3);
        const char *path = path_of_match(peers[0]);
        for (int i = 0; i < 3; i++) {
            peer_set_faults(peers[i], "lag=100,jitter=40,loss=15,dup=5,reorder=5");
        }
        fight(rig, peers, 3);

        assert_true(test_verified_replay(path)->is_whole);
        struct playback *playback = open_playback(path);
        play_to_the_end(playback);
        assert_stored_scores(rig, playback->play, 3);
        deaths += rig_sql(rig, "SELECT sum(deaths) FROM players");
        rig_close(rig);
    }
    assert_true(deaths > SIMULATED_MATCHES);
}

TEST(five_minutes_of_six_players_take_under_300_kb_and_a_seek_shows_what_playing_would)
{
    struct peer *peers[6];
    const char *path = play_a_match(rig_new(""), peers, 6, 300);
    print_message("%lld bytes\n", (long long)size_of(path));
    assert_between(size_of(path), 50000, 300000);

    struct playback *played = open_playback(path);
    struct playback *sought = open_playback(path);
    while (played->tick < 4321) {
        playback_update(played, played->at_ms + 70);
    }
    playback_seek(sought, 8000);
    playback_seek(sought, played->tick);
    assert_int_equal(world_hash(sought->play->prediction.after),
                     world_hash(played->play->prediction.after));
    assert_memory_equal(&sought->play->players[2].entry.score,
                        &played->play->players[2].entry.score, sizeof(struct score_line));
}

TEST(any_changed_order_fails_verification)
{
    struct peer *peers[2];
    struct replay *replay = test_verified_replay(play_a_match(rig_new(""), peers, 2, 10));

    int changed = 0;
    struct record record;
    struct error error;
    for (struct replay_cursor cursor = replay->start; replay_next(&cursor, &record);) {
        if (record.type == REPLAY_ORDERS) {
            uint8_t *value = replay->bytes.bytes + (record.bytes - replay->bytes.bytes) + 3;
            *value ^= 1;
            assert_int_equal(replay_verify(replay, &error), -1);
            *value ^= 1;
            changed++;
        }
    }
    assert_true(changed > 30);
}

TEST(a_replay_that_is_cut_anywhere_plays_up_to_the_cut)
{
    struct peer *peers[2];
    const char *path = play_a_match(rig_new(""), peers, 2, 20);
    int64_t start = (int64_t)test_verified_replay(path)->start.reader.at;

    int32_t last_tick = INT32_MAX;
    for (int64_t size = size_of(path) - 1; size >= start; size -= 97) {
        assert_int_equal(truncate(path, size), 0);
        const struct replay *replay = test_verified_replay(path);
        assert_true(!replay->is_whole && replay->last_tick <= last_tick);
        last_tick = replay->last_tick;

        struct playback *playback = open_playback(path);
        play_to_the_end(playback);
        assert_int_equal(playback->play->prediction.confirmed->tick, last_tick);
    }
}

TEST(playback_uses_the_recorded_sea_even_if_the_rules_would_now_make_another)
{
    struct peer *peers[2];
    struct playback *playback = open_playback(play_a_match(rig_new(""), peers, 2, 3));
    struct terrain recorded = playback->play->prediction.arena.terrain;

    playback->replay->catalog->rules.sea.land_one_in *= 3;
    playback_seek(playback, 30);
    assert_int_equal(playback->play->prediction.arena.terrain.island_count, recorded.island_count);
    assert_memory_equal(playback->play->prediction.arena.terrain.islands, recorded.islands,
                        sizeof recorded.islands);
}

TEST(forgetting_leaves_no_name_in_ended_or_running_replays)
{
    struct rig *rig = rig_new("quick_wait=0 rounds=1 time_per_round=12");
    struct peer *staying = rig_player(rig, "Stays-Here");
    struct peer *going = rig_player(rig, "Goes-Away");
    const char *paths[2];
    peer_ask(staying, MESSAGE_QUICK_PLAY, NULL);
    peer_ask(going, MESSAGE_QUICK_PLAY, NULL);
    paths[0] = path_of_match(staying);
    RUN_UNTIL(rig, going->client->progress.matches_begun == 2)
    paths[1] = path_of_match(staying);
    rig_run(rig, 1000);
    assert_true(file_holds(paths[0], "Goes-Away") && file_holds(paths[1], "Goes-Away"));

    rig_command(rig, "forget goes-away");
    RUN_UNTIL(rig, rig->shard->rooms.match_count == 0)
    rig_run(rig, 100);
    for (int i = 0; i < 2; i++) {
        assert_true(file_holds(paths[i], "Stays-Here") && !file_holds(paths[i], "Goes-Away"));
        test_verified_replay(paths[i]);
    }
    assert_string_equal(open_playback(paths[1])->play->players[1].entry.name, "(forgotten)");
}

TEST(a_replay_labels_a_program)
{
    struct rig *rig = rig_new("quick_wait=0 rounds=1 time_per_round=2 programs_anywhere=true");
    struct peer *hal = rig_add(rig, "hal");
    hal->config.kind = CLIENT_KIND_PROGRAM;
    assert_int_equal(peer_log_in(hal), REFUSAL_NONE);
    peer_ask(hal, MESSAGE_QUICK_PLAY, NULL);
    const char *path = path_of_match(hal);
    rig_run(rig, 1000);
    peer_quit(hal);
    RUN_UNTIL(rig, rig->shard->rooms.match_count == 0)
    rig_run(rig, 100);
    assert_string_equal(open_playback(path)->play->players[0].entry.name, "prog:hal");
}

TEST(anyone_can_fetch_an_ended_match_and_nobody_a_running_one)
{
    struct rig *rig = rig_new("");
    struct peer *peers[2];
    const char *path = play_a_match(rig, peers, 2, 30);
    struct client *client = peers[0]->client;

    change_rules(peers[0], MODE_DEATHMATCH, THEATRE_SEA, 0, 2);
    rig_start(rig, peers, 2);
    RUN_UNTIL(rig, client->progress.rounds_saved == 2)
    struct ask_replay running = {0};
    memcpy(running.id.bytes, match_id(peer_player(peers[0])->room->match), MATCH_ID_SIZE);
    assert_int_equal(peer_ask(peers[0], MESSAGE_ASK_REPLAY, &running), REFUSAL_NO_REPLAY);

    peer_ask(peers[0], MESSAGE_ASK_REPLAYS, NULL);
    assert_int_equal(client->answers.replays.rows_count, 1);
    struct ask_replay ended = {client->answers.replays.rows[0].id};
    struct peer *stranger = rig_player(rig, "stranger");
    assert_int_equal(peer_ask(stranger, MESSAGE_ASK_REPLAY, &running), REFUSAL_NO_REPLAY);
    assert_int_equal(peer_ask(stranger, MESSAGE_ASK_REPLAY, &ended), REFUSAL_NONE);

    replay_fetch_begin(&client->answers.replay_fetch, &ended.id);
    RUN_UNTIL(rig, client->answers.replay_fetch.state == REPLAY_FETCH_WHOLE)
    assert_int_equal(client->answers.replay_fetch.bytes.size, size_of(path));
    assert_memory_equal(client->answers.replay_fetch.bytes.bytes,
                        test_verified_replay(path)->bytes.bytes, size_of(path));
}

TEST(the_oldest_replays_go_at_the_limits_of_size_and_age)
{
    struct rig *rig = rig_new("");
    struct peer *peers[2];
    const char *newest = play_a_match(rig, peers, 2, 2);
    const char *older[3];
    for (int i = 0; i < 3; i++) {
        struct timespec times[2] = {{clock_wall_s() - (i == 2 ? 31 * 86400 : 100 * (i + 1))}};
        times[1] = times[0];
        older[i] = test_write(test_text("replays/%032d.replay", i), "");
        assert_true(truncate(older[i], 600000) == 0 &&
                    utimensat(AT_FDCWD, older[i], times, 0) == 0);
    }

    rig_command(rig, "replay_megabytes 2");
    assert_true(file_exists(older[1]) && !file_exists(older[2]));
    rig_command(rig, "replay_megabytes 1");
    assert_true(file_exists(newest) && file_exists(older[0]) && !file_exists(older[1]));
}

static int count_present(const char *const *paths, int count)
{
    int present = 0;
    for (int i = 0; i < count; i++) {
        if (file_exists(paths[i])) {
            present++;
        }
    }
    return present;
}

TEST(old_replays_and_their_names_go_in_slices_between_which_players_log_in)
{
    struct rig *rig = rig_new("");
    struct peer *peers[2];
    const char *newest = play_a_match(rig, peers, 2, 2);
    const char *old[600];
    struct timespec times[2] = {{clock_wall_s() - 40 * 86400}, {clock_wall_s() - 40 * 86400}};
    rig_sql(rig, "BEGIN");
    for (int i = 0; i < COUNT_OF(old); i++) {
        old[i] = test_write(test_text("replays/%032d.replay", i), "");
        assert_int_equal(utimensat(AT_FDCWD, old[i], times, 0), 0);
        rig_sql(rig, test_text("INSERT INTO replay_names VALUES (x'%032d', 1, 1)", i));
    }
    rig_sql(rig, "COMMIT");

    rig->shard->replays.prunes_ms = rig->now_ms;
    rig_player(rig, "meanwhile");
    assert_in_range(count_present(old, COUNT_OF(old)), COUNT_OF(old) / 2, COUNT_OF(old) - 1);

    RUN_UNTIL(rig, rig_sql(rig, "SELECT count(*) FROM replay_names") == 2)
    assert_int_equal(count_present(old, COUNT_OF(old)), 0);
    assert_true(file_exists(newest));
}

TEST(matches_that_start_together_share_large_assets_and_each_replay_stands_alone)
{
    struct rig *rig = rig_new("rounds=1 time_per_round=2 freeze_time=0");
    rig->assets = test_copy_assets("large");
    char *weapon = test_read(test_path("large/weapons/mine.ini"));
    char *padding = memset(test_alloc(200001), '#', 200000);
    for (int i = 999; i < 200000; i += 1000) {
        padding[i] = '\n';
    }
    test_write("large/weapons/mine.ini", test_text("%s%s", weapon, padding));
    assert_done(rig, "reload");
    struct error error;
    library_close(&rig->library);
    assert_true(library_open(&rig->library, rig->assets, &error));

    struct peer *owners[3];
    for (int i = 0; i < COUNT_OF(owners); i++) {
        owners[i] = rig_player(rig, test_text("Owner-%d", i));
        peer_create(owners[i], owners[i]->config.name);
        peer_ask(owners[i], MESSAGE_ADD_BOT, &(struct add_bot){0, 1});
    }
    for (int i = 0; i < COUNT_OF(owners); i++) {
        client_request(owners[i]->client, MESSAGE_START_MATCH, &(struct start_match){true});
    }
    for (int ms = 0; ms < REQUEST_SETTLES_MS; ms++) {
        rig_run(rig, 1);
        assert_in_range(rig->shard->replays.bytes_waiting, 0, 50000);
    }

    const char *paths[COUNT_OF(owners)];
    for (int i = 0; i < COUNT_OF(owners); i++) {
        paths[i] = path_of_match(owners[i]);
    }
    fight(rig, owners, COUNT_OF(owners));
    rig_command(rig, "forget owner-0");
    for (int i = 0; i < COUNT_OF(owners); i++) {
        assert_true(file_holds(paths[i], padding) && test_verified_replay(paths[i])->is_whole);
        assert_int_equal(file_holds(paths[i], owners[i]->config.name), i > 0);
    }
}

TEST(a_disk_that_takes_no_replay_stops_the_recording_and_nothing_else)
{
    struct rig *rig = rig_new("");
    struct peer *peers[2];
    rig_gather(rig, peers, 2);
    change_rules(peers[0], MODE_DEATHMATCH, THEATRE_SEA, 1, 20);
    rig_start(rig, peers, 2);
    const char *path = path_of_match(peers[0]);
    assert_true(unlink(path) == 0 && symlink("/dev/full", path) == 0);

    RUN_UNTIL(rig, peer_player(peers[0])->room->recording.has_stopped)
    fight(rig, peers, 2);
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM results"), 2);
}

TEST(the_first_releases_replay_and_database_still_open)
{
    struct playback *playback = open_playback(SOURCE_DIR "/tests/fixtures/0.1.0.replay");
    play_to_the_end(playback);
    assert_true(playback->play->is_over && playback->frame_is_sound);
    assert_string_equal(playback->play->players[0].entry.name, "load1");
    if (playback->replay->begin.sim_version == SIM_VERSION) {
        test_verified_replay(SOURCE_DIR "/tests/fixtures/0.1.0.replay");
    }

    struct error error;
    size_t size;
    char *bytes = file_read(SOURCE_DIR "/tests/fixtures/0.1.0.db", MAX_REPLAY_SIZE, &size, &error);
    test_defer(free, bytes);
    assert_true(file_replace(test_path("shard.db"), bytes, size, 0600, &error));
    struct rig *rig = rig_new("");
    assert_stored_scores(rig, playback->play, 6);
    assert_int_equal(peer_log_in(rig_add(rig, "load1")), REFUSAL_BANNED);
    rig_command(rig, "unban 192.0.2.0/24");
    assert_int_equal(peer_log_in(rig_add(rig, "load1")), REFUSAL_NAME_CLAIMED);
}
