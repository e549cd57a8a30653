/* A replay's marks, and the seeks that go to them. */
#include "client/replay/playback.h"
#include "room/sim/world_hash.h"
#include "shardd/players/player.h"
#include "shardd/records/replay_files.h"
#include "shardd/rooms/room.h"
#include "tests/support/peer.h"

enum {
    LEAD_IN_TICKS = 2 * TICKS_PER_S,
    ROUNDS = 3
};

static void free_playback(void *playback)
{
    playback_free(playback);
}

static struct playback *play(struct replay *replay)
{
    assert_non_null(replay);
    struct playback *playback = playback_new(replay, 0);
    playback->is_paused = true;
    test_defer(free_playback, playback);
    return playback;
}

static struct playback *play_file(const char *path)
{
    struct error error;
    return play(replay_load(path, &error));
}

/* Each of its rounds has one kill, some seconds in. Returns the replay's path. */
static const char *record_duel(void)
{
    struct rig *rig = rig_new("freeze_time=0 rounds=3");
    struct peer *peers[2];
    rig_gather(rig, peers, 2);
    rig_start(rig, peers, 2);
    struct path path =
        replay_files_path(&rig->reader, match_id(peer_player(peers[0])->room->match));

    for (int round = 1; round <= ROUNDS; round++) {
        RUN_UNTIL(rig, peer_true_world(peers[0])->round == round)
        rig_run(rig, 7000);
        rig_sink(peers[0], peers[1]);
    }
    RUN_UNTIL(rig, rig->shard->rooms.match_count == 0 && store_is_idle(rig->store))
    return test_text("%s", path.text);
}

static void play_on(struct playback *playback, int ms)
{
    playback->is_paused = false;
    for (int played_ms = 0; played_ms < ms; played_ms += 10) {
        playback_update(playback, playback->at_ms + 10);
    }
}

static int count_deaths(const struct playback *playback)
{
    int deaths = 0;
    for (int i = 0; i < MAX_PLAYERS; i++) {
        deaths += playback->play->players[i].entry.score.deaths;
    }
    return deaths;
}

TEST(a_jump_lands_two_seconds_before_a_kill_or_at_the_start_of_a_round)
{
    struct playback *playback = play_file(record_duel());
    assert_int_equal(replay_marks_count(&playback->replay->marks), 2 * ROUNDS);

    for (int round = 1; round <= ROUNDS; round++) {
        assert_int_equal(playback->play->prediction.after->round, round);
        const struct replay_mark *kill = playback_next_mark(playback);
        assert_int_equal(kill->kind, REPLAY_MARK_KILL);
        playback_seek(playback, kill->landing_tick);
        play_on(playback, 1800);
        assert_int_equal(count_deaths(playback), round - 1);
        play_on(playback, 400);
        assert_int_equal(count_deaths(playback), round);

        const struct replay_mark *next = playback_next_mark(playback);
        assert_true(round < ROUNDS ? next->kind == REPLAY_MARK_ROUND : next == NULL);
        playback_seek(playback, next != NULL ? next->landing_tick : 0);
    }
}

TEST(going_back_repeats_a_mark_unless_it_has_only_just_been_reached)
{
    struct playback *playback = play_file(record_duel());
    const struct replay_marks *marks = &playback->replay->marks;
    assert_ptr_equal(playback_previous_mark(playback), replay_marks_at(marks, 0));

    playback_seek(playback, replay_marks_at(marks, 3)->landing_tick);
    assert_ptr_equal(playback_previous_mark(playback), replay_marks_at(marks, 2));
    play_on(playback, 400);
    assert_ptr_equal(playback_previous_mark(playback), replay_marks_at(marks, 2));
    play_on(playback, 2000);
    assert_ptr_equal(playback_previous_mark(playback), replay_marks_at(marks, 3));
}

TEST(close_kills_share_a_mark_and_none_lands_in_the_round_before)
{
    struct replay_marks marks = {0};
    replay_marks_add(&marks, REPLAY_MARK_ROUND, 1000);
    replay_marks_add(&marks, REPLAY_MARK_KILL, 1010);
    replay_marks_add(&marks, REPLAY_MARK_KILL, 1020);
    replay_marks_add(&marks, REPLAY_MARK_KILL, 1200);
    assert_int_equal(replay_marks_count(&marks), 3);
    assert_int_equal(replay_marks_at(&marks, 1)->landing_tick, 1000);
    assert_int_equal(replay_marks_after(&marks, 1000)->landing_tick, 1200 - LEAD_IN_TICKS);
    assert_int_equal(replay_marks_nearest(&marks, 1008, 10)->tick, 1010);
    assert_null(replay_marks_nearest(&marks, 1100, 10));
    replay_marks_release(&marks);
}

TEST(the_first_releases_replay_has_marks_too)
{
    struct playback *playback = play_file(SOURCE_DIR "/tests/fixtures/0.1.0.replay");
    const struct replay_marks *marks = &playback->replay->marks;
    int rounds = 0;
    int kills = 0;
    for (int i = 0; i < replay_marks_count(marks); i++) {
        const struct replay_mark *mark = replay_marks_at(marks, i);
        playback_seek(playback, mark->landing_tick);
        if (mark->kind == REPLAY_MARK_ROUND) {
            assert_int_equal(playback->play->prediction.after->round, ++rounds);
        } else {
            int deaths = count_deaths(playback);
            play_on(playback, 2100);
            assert_true(count_deaths(playback) > deaths);
            kills++;
        }
    }
    assert_int_equal(rounds, 2);
    assert_int_equal(kills, 4);
}

static void assert_same_picture(const struct playback *a, const struct playback *b)
{
    assert_int_equal(world_hash(a->play->prediction.after), world_hash(b->play->prediction.after));
    assert_int_equal(a->play->prediction.arena.terrain.seed,
                     b->play->prediction.arena.terrain.seed);
    assert_int_equal(a->play->totals.rounds_seen, b->play->totals.rounds_seen);
    assert_int_equal(count_deaths(a), count_deaths(b));
    assert_string_equal(a->play->players[0].entry.name, b->play->players[0].entry.name);
}

TEST(a_seek_shows_what_playing_up_to_there_would_even_past_the_last_landmark)
{
    const char *path = record_duel();
    struct playback *played = play_file(path);
    struct playback *indexed = play_file(path);
    struct playback *half_indexed = play_file(path);
    half_indexed->replay->landmarks.size = half_indexed->replay->landmarks.size / 16 * 8;

    while (!playback_has_ended(played)) {
        play_on(played, 370);
        playback_seek(indexed, played->tick);
        playback_seek(half_indexed, played->tick);
        assert_same_picture(played, indexed);
        assert_same_picture(played, half_indexed);
    }
    assert_int_equal(count_deaths(played), ROUNDS);
}

/* The duel over and over, to the size at which a recording stops. */
static struct replay *longest_replay(void)
{
    const struct replay *duel = play_file(record_duel())->replay;
    size_t head = duel->start.reader.at;
    struct buffer bytes = {0};
    buffer_append(&bytes, duel->bytes.bytes, head);
    while (bytes.size + duel->bytes.size < MAX_REPLAY_SIZE) {
        buffer_append(&bytes, duel->bytes.bytes + head, duel->bytes.size - head);
    }

    struct error error;
    return replay_open(&bytes, &error);
}

TEST(a_seek_in_the_longest_replay_reads_none_of_the_frames_that_it_passes)
{
    struct playback *playback = play(longest_replay());
    struct replay *replay = playback->replay;
    const struct replay_mark *mark = replay_marks_before(&replay->marks, replay->last_tick / 2.0);
    assert_true(mark->tick > 3600 * TICKS_PER_S);

    /* Reading from the start would now stop at the first frame. */
    struct replay_cursor cursor = replay->start;
    struct record record = {0};
    size_t at = 0;
    while (record.type != REPLAY_FRAME) {
        at = cursor.reader.at;
        assert_true(replay_next(&cursor, &record));
    }
    replay->bytes.bytes[at] = 0;

    playback_seek(playback, mark->landing_tick);
    assert_true(playback->frames.tick >= mark->landing_tick);
}
