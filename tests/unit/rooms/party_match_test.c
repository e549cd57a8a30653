/* Parties in a running match, and what a match tells the main loop of its people. The test plays
 * the main loop, with a lobby that it keeps in step. */
#include "base/memory.h"
#include "base/text.h"
#include "room/match/fairness.h"
#include "room/match/match.h"
#include "room/match/match_handover.h"
#include "room/match/roster.h"
#include "room/sim/arena/random.h"
#include "tests/support/test.h"

enum {
    HANDOVER_SIZE = 1 << 18
};

static const struct room_settings classic = {
    .size = 6, .rounds = 5, .time_per_round = 120, .freeze_time = 1};
static const struct party_tie alone = {0};
static const struct party_tie apart = {7, false};
static const struct party_tie together = {8, true};

struct room {
    struct lobby lobby;
    struct match *match;
    struct queue outbox;
    struct match_meters meters;
    struct round_result *result; /* the latest */
    int64_t now_ms;
};

static void read_mail(struct room *room)
{
    for (struct queue_item *item = queue_take(&room->outbox); item != NULL;) {
        struct mail *mail = CONTAINER_OF(item, struct mail, item);
        const struct entrant *entrant = (const struct entrant *)mail->bytes;
        item = item->next;
        if (mail->kind == MAIL_SEATED) {
            lobby_note_seat(&room->lobby, entrant->id, entrant->point, entrant->preset,
                            mail->other);
        } else if (mail->kind == MAIL_ROUND) {
            free(room->result);
            room->result = mail->result;
        }
        free(mail);
    }
}

static void close_room(void *thing)
{
    struct room *room = thing;
    read_mail(room);
    match_free(room->match);
    lobby_destroy(&room->lobby);
    queue_destroy(&room->outbox);
    free(room->result);
}

static void run(struct room *room, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        room->now_ms += 33;
        match_tick(room->match, 1, room->now_ms, room->now_ms, NULL);
        read_mail(room);
    }
}

static struct entrant entrant_for(const struct room *room, member_id id)
{
    const struct member *member = lobby_find(&room->lobby, id);
    return (struct entrant){
        .id = id,
        .account = id,
        .name = "someone",
        .point = member->point,
        .seat = member->seat,
        .preset = member->point != NO_POINT ? room->lobby.crews[member->point].preset : 0,
        .party = member->party};
}

static void join(struct room *room, member_id id, struct party_tie party)
{
    assert_int_equal(lobby_join(&room->lobby, id, "someone", (struct preference){0, -1}, party,
                                (struct pledge){0}),
                     REFUSAL_NONE);
    if (room->match != NULL) {
        struct entrant entrant = entrant_for(room, id);
        match_post(room->match, &(struct mail){.kind = MAIL_ENTER}, &entrant, sizeof entrant);
    }
}

static void post(struct room *room, struct mail mail)
{
    match_post(room->match, &mail, NULL, 0);
}

static void leave(struct room *room, member_id id)
{
    post(room, (struct mail){.kind = MAIL_LEAVE, .member = id});
    lobby_leave(&room->lobby, id);
}

/* Members 1 to `count` begin its match, with this tie. */
static struct room *start(enum playlist playlist, int count, struct party_tie party, uint64_t seed)
{
    struct room *room = test_alloc(sizeof *room);
    const struct ruleset *rules = &test_catalog()->rules;
    struct room_settings settings = playlist_settings(playlist, rules, &classic, 0);
    lobby_init(&room->lobby, rules, ROOM_QUICK, &settings, NO_OWNER);
    queue_init(&room->outbox, 1024, false);

    struct entrant entrants[LARGEST_PARTY];
    for (member_id id = 1; id <= count; id++) {
        join(room, id, party);
        entrants[id - 1] = entrant_for(room, id);
    }

    struct match_setup setup = {.rules = rules,
                                .settings = room->lobby.settings,
                                .open = true,
                                .max_rewind_ms = 200,
                                .map_seed = (uint32_t)seed,
                                .secret_seed = seed,
                                .outbox = &room->outbox,
                                .meters = &room->meters};
    room->match = match_new(&setup, entrants, count);
    lobby_begin_match(&room->lobby);
    test_defer(close_room, room);
    run(room, 1);
    return room;
}

/* By the world, after checking that the roster and the lobby agree with it. */
static int vehicle_of(struct room *room, member_id id)
{
    const struct match_player *player = roster_find(room->match, id);
    int vehicle = NO_POINT;
    int seat;
    assert_true(world_find_seat(match_world(room->match), match_index_of(room->match, player),
                                &vehicle, &seat));
    assert_int_equal(player->entrant.point, vehicle);
    assert_int_equal(lobby_find(&room->lobby, id)->point, vehicle);
    return vehicle;
}

static int side_of(struct room *room, member_id id)
{
    return vehicle_of(room, id) % TEAM_SIDES;
}

static void hand_over(struct room *room)
{
    uint8_t *bytes = test_alloc(HANDOVER_SIZE);
    struct match_handover handover = {.match = room->match};
    struct codec writer = {.out = bytes, .end = HANDOVER_SIZE};
    match_settle(room->match);
    match_handover_visit(&writer, &handover);

    handover = (struct match_handover){.setup = room->match->setup};
    struct codec reader = {.in = bytes, .end = writer.at};
    match_handover_visit(&reader, &handover);
    assert_false(writer.failed || reader.failed);
    match_free(room->match);
    room->match = handover.match;
}

TEST(a_party_takes_the_roomier_side_and_joins_crews_when_its_vehicles_run_out)
{
    struct room *room = start(PLAYLIST_TANKS, 1, alone, 1);
    assert_int_equal(lobby_space_for_party(&room->lobby), 7);
    for (member_id id = 2; id <= 8; id++) {
        join(room, id, apart);
    }
    run(room, 2);

    vehicle_set taken = 0;
    for (member_id id = 2; id <= 8; id++) {
        assert_int_equal(side_of(room, id), 1);
        taken |= vehicle_bit(vehicle_of(room, id));
        assert_int_equal(__builtin_popcount(taken), MIN(id - 1, 4));
    }
    assert_int_equal(match_bot_count(room->match), 3);

    /* Only the other side has a vehicle to spare. */
    post(room, (struct mail){.kind = MAIL_CLIMB, .member = 8});
    run(room, 2);
    assert_int_equal(side_of(room, 8), 1);
}

TEST(the_first_of_a_party_goes_by_free_vehicles_and_not_by_people)
{
    struct room *room = start(PLAYLIST_TANKS, 3, together, 1);
    join(room, 4, alone);
    join(room, 5, alone);
    join(room, 6, apart);
    run(room, 2);
    assert_int_not_equal(side_of(room, 4), side_of(room, 1));
    assert_int_equal(side_of(room, 5), side_of(room, 4));
    assert_int_equal(side_of(room, 6), side_of(room, 1));
}

TEST(a_mate_who_shares_finds_a_party_that_formed_in_the_match_even_after_an_upgrade)
{
    struct room *room = start(PLAYLIST_TANKS, 2, alone, 1);
    post(room, (struct mail){.kind = MAIL_PARTY, .member = 2, .party = together});
    run(room, 1);
    hand_over(room);

    for (member_id id = 3; id <= 5; id++) {
        join(room, id, together);
    }
    run(room, 2);
    assert_int_equal(vehicle_of(room, 3), vehicle_of(room, 2));
    assert_int_equal(vehicle_of(room, 4), vehicle_of(room, 2));
    assert_int_not_equal(vehicle_of(room, 5), vehicle_of(room, 2));
    assert_int_equal(side_of(room, 5), side_of(room, 2));
}

TEST(the_largest_party_plays_every_playlist)
{
    for (enum playlist playlist = PLAYLIST_HUNT; playlist < PLAYLIST_COUNT; playlist++) {
        struct room *room = start(playlist, LARGEST_PARTY, apart, 1);
        run(room, 2 * TICKS_PER_S);
        for (member_id id = 1; id <= LARGEST_PARTY; id++) {
            assert_int_equal(match_world(room->match)->vehicles[vehicle_of(room, id)].state,
                             VEHICLE_ALIVE);
        }
    }
}

TEST(a_party_that_was_promised_space_is_on_one_side_whoever_came_and_went_before)
{
    int largest = 0;
    for (uint64_t seed = 1; seed <= 40; seed++) {
        uint64_t random = seed;
        struct room *room = start(PLAYLIST_TANKS, 1, alone, seed);
        member_id next_id = 2;
        for (int step = 1; step <= 60; step++) {
            int leavers = random_between(&random, 0, room->lobby.member_count - 1);
            for (int i = 0; i < leavers; i++) {
                int index = random_between(&random, 0, room->lobby.member_count - 1);
                leave(room, room->lobby.members[index].id);
            }

            int count = random_between(&random, 0, lobby_space_for_party(&room->lobby));
            struct party_tie party = {count > 1 ? step : 0, random_between(&random, 0, 1) == 1};
            for (int i = 0; i < count; i++) {
                join(room, next_id + i, party);
                run(room, random_between(&random, 0, 1));
            }
            run(room, 2);

            vehicle_set taken = 0;
            for (int i = 0; i < count; i++) {
                assert_int_equal(side_of(room, next_id + i), side_of(room, next_id));
                taken |= vehicle_bit(vehicle_of(room, next_id + i));
            }
            if (party.shares_vehicle) {
                assert_int_equal(__builtin_popcount(taken), (count + 2) / 3);
            }
            for (int i = 0; i < room->lobby.member_count; i++) {
                assert_int_not_equal(vehicle_of(room, room->lobby.members[i].id), NO_POINT);
            }
            next_id += count;
            largest = MAX(largest, count);
        }
    }
    assert_int_equal(largest, 7);
}

/* Everyone gives orders, and then the round's time runs out. */
static const struct round_result *finish_round(struct room *room)
{
    run(room, 5);
    for (int i = 0; i < room->lobby.member_count; i++) {
        fairness_note_order(&roster_find(room->match, room->lobby.members[i].id)->tally, 1);
    }

    match_settle(room->match);
    match_world(room->match)->phase_ends_tick = match_world(room->match)->tick + 100;
    run(room, 101);
    assert_non_null(room->result);
    return room->result;
}

TEST(mates_gain_no_rating_from_each_other_in_a_free_for_all)
{
    assert_true(finish_round(start(PLAYLIST_BRAWL, 2, alone, 1))->rated);
    assert_false(finish_round(start(PLAYLIST_BRAWL, 2, apart, 1))->rated);

    struct room *parted = start(PLAYLIST_BRAWL, 2, apart, 1);
    post(parted, (struct mail){.kind = MAIL_PARTY, .member = 2, .party = alone});
    run(parted, 1);
    hand_over(parted);
    assert_false(finish_round(parted)->rated);

    struct room *followed = start(PLAYLIST_BRAWL, 1, alone, 1);
    post(followed, (struct mail){.kind = MAIL_PARTY, .member = 1, .party = apart});
    join(followed, 2, apart);
    assert_false(finish_round(followed)->rated);
}

TEST(forming_a_party_is_no_way_out_of_a_round_that_is_being_lost)
{
    struct room *room = start(PLAYLIST_BRAWL, 2, alone, 1);
    post(room, (struct mail){.kind = MAIL_PARTY, .member = 1, .party = apart});
    post(room, (struct mail){.kind = MAIL_PARTY, .member = 2, .party = apart});
    assert_true(finish_round(room)->rated);
}

TEST(chance_picks_the_one_mate_who_is_rated_against_strangers)
{
    int times_rated[3] = {0};
    for (uint64_t seed = 1; seed <= 30; seed++) {
        struct room *room = start(PLAYLIST_BRAWL, 3, apart, seed);
        join(room, 4, alone);
        const struct round_result *result = finish_round(room);
        assert_true(result->rated);
        for (int i = 0; i < result->player_count; i++) {
            const struct player_result *player = &result->players[i];
            if (player->account == 4) {
                assert_false(player->is_unrated);
            } else if (!player->is_unrated) {
                times_rated[player->account - 1]++;
            }
        }
    }

    assert_int_equal(times_rated[0] + times_rated[1] + times_rated[2], 30);
    for (int i = 0; i < 3; i++) {
        assert_between(times_rated[i], 3, 18);
    }
}

TEST(a_result_names_the_vehicle_that_each_last_crewed)
{
    struct room *room = start(PLAYLIST_TANKS, 3, alone, 1);
    post(room, (struct mail){.kind = MAIL_CLIMB, .member = 1, .other = 3});
    const struct round_result *result = finish_round(room);
    assert_string_equal(result->players[0].vehicle, "granite-light");
    assert_string_equal(result->players[1].vehicle, "zephyr-battle");
    assert_string_equal(result->players[2].vehicle, "granite-light");
}

static bool is_in_play(const struct room *room, member_id id)
{
    struct activity activity;
    assert_true(match_activity(room->match, id, &activity));
    return activity.is_in_play;
}

TEST(only_the_living_are_in_play_and_only_while_the_round_runs)
{
    struct room *room = start(PLAYLIST_HUNT, 2, alone, 1);
    struct activity activity;
    assert_false(match_activity(room->match, 3, &activity));
    assert_false(is_in_play(room, 1));
    run(room, TICKS_PER_S);
    assert_true(is_in_play(room, 1));

    post(room, (struct mail){.kind = MAIL_HOLD});
    run(room, 1);
    assert_false(is_in_play(room, 1));
    post(room, (struct mail){.kind = MAIL_GO_ON});
    match_settle(room->match);
    match_world(room->match)->vehicles[1].state = VEHICLE_WRECKED;
    run(room, 1);
    assert_true(is_in_play(room, 1));
    assert_false(is_in_play(room, 2));

    /* With one life to a round, one who comes back waits. */
    leave(room, 2);
    run(room, 1);
    assert_false(match_activity(room->match, 2, &activity));
    join(room, 2, alone);
    run(room, 1);
    assert_false(is_in_play(room, 2));
}
