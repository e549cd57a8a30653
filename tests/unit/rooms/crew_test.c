/* Spawn points, crews and swaps in the lobby's state machine. */
#include "base/clock.h"
#include "room/lobby/crew.h"
#include "room/lobby/lobby_owner.h"
#include "room/sim/arena/random.h"
#include "tests/support/test.h"

static const struct room_settings on_land = {
    .theatre = THEATRE_LAND, .size = 4, .time_per_round = 60, .pass_on = true};

static int preset(const char *id)
{
    return catalog_find_preset(&test_catalog()->rules, id);
}

static void free_lobby(void *lobby)
{
    lobby_destroy(lobby);
}

/* With members 1 to 4, all of the first faction, who last had its medium tank. */
static struct lobby *new_lobby(void)
{
    struct lobby *lobby = test_alloc(sizeof *lobby);
    lobby_init(lobby, &test_catalog()->rules, ROOM_OWNED, &on_land, 1);
    test_defer(free_lobby, lobby);
    for (member_id id = 1; id <= 4; id++) {
        lobby_join(lobby, id, "someone", (struct preference){0, preset("granite-2-medium")},
                   (struct party_tie){0}, (struct pledge){0});
    }
    return lobby;
}

static struct lobby *crew_of_three(void)
{
    struct lobby *lobby = new_lobby();
    crew_choose_point(lobby, 1, 0);
    crew_choose_preset(lobby, 1, preset("granite-2-medium"));
    crew_choose_point(lobby, 2, 0);
    crew_choose_point(lobby, 3, 0);
    return lobby;
}

TEST(a_point_goes_through_its_four_states)
{
    struct lobby *lobby = new_lobby();
    assert_int_equal(crew_point_state(lobby, 0), POINT_EMPTY);
    assert_int_equal(crew_choose_point(lobby, 1, 0), REFUSAL_NONE);
    assert_int_equal(lobby->crews[0].preset, preset("granite-2-medium"));
    assert_int_equal(crew_point_state(lobby, 0), POINT_LOCKED);
    assert_int_equal(crew_choose_point(lobby, 2, 0), REFUSAL_CREW_NOT_READY);
    assert_int_equal(crew_choose_preset(lobby, 1, preset("zephyr-1-scout")),
                     REFUSAL_NO_SUCH_CHOICE);
    assert_int_equal(crew_choose_preset(lobby, 1, preset("submarine")), REFUSAL_NO_SUCH_CHOICE);
    assert_int_equal(crew_choose_preset(lobby, 1, preset("granite-1-scout")), REFUSAL_NONE);
    assert_int_equal(crew_point_state(lobby, 0), POINT_UNLOCKED);

    assert_int_equal(crew_choose_point(lobby, 2, 0), REFUSAL_NONE);
    assert_int_equal(lobby_find(lobby, 2)->seat, 1);
    assert_int_equal(crew_choose_point(lobby, 3, 0), REFUSAL_CREW_FULL);
    assert_int_equal(crew_choose_point(lobby, 2, 1), REFUSAL_LEAVE_POINT_FIRST);
    crew_choose_point(lobby, 1, NO_POINT);
    assert_int_equal(crew_point_state(lobby, 0), POINT_UNLOCKED);
    lobby_leave(lobby, 2);
    assert_int_equal(crew_point_state(lobby, 0), POINT_EMPTY);
}

TEST(a_player_has_one_request_and_a_seat_is_the_target_of_one)
{
    struct lobby *lobby = crew_of_three();
    assert_int_equal(crew_take_seat(lobby, 1, 1), REFUSAL_SEAT_TAKEN);
    assert_int_equal(crew_ask_swap(lobby, 1, 2, 0), REFUSAL_NONE);
    assert_int_equal(crew_ask_swap(lobby, 1, 3, 0), REFUSAL_SWAP_PENDING);
    assert_int_equal(crew_ask_swap(lobby, 3, 2, 0), REFUSAL_SEAT_CONTESTED);
    assert_int_equal(crew_ask_swap(lobby, 3, 4, 0), REFUSAL_NO_SUCH_MEMBER);
    assert_int_equal(crew_answer_swap(lobby, 3, 1, true), REFUSAL_NO_SWAP);
    assert_int_equal(crew_answer_swap(lobby, 2, 1, true), REFUSAL_NONE);
    assert_true(lobby_find(lobby, 1)->seat == 1 && lobby_find(lobby, 2)->seat == 0);
}

TEST(a_request_lapses_after_ten_seconds_or_when_either_leaves)
{
    struct lobby *lobby = crew_of_three();
    crew_ask_swap(lobby, 1, 2, 0);
    assert_int_equal(crew_lapse_swap(lobby, 9999), 0);
    assert_int_equal(crew_lapse_swap(lobby, 10000), 1);
    assert_int_equal(crew_answer_swap(lobby, 2, 1, true), REFUSAL_NO_SWAP);

    crew_ask_swap(lobby, 1, 2, 0);
    crew_ask_swap(lobby, 2, 3, 0);
    lobby_leave(lobby, 2);
    assert_int_equal(crew_next_lapse_ms(lobby), NEVER_MS);
    assert_int_equal(crew_take_seat(lobby, 1, 1), REFUSAL_NONE);
}

static void check_member(const struct lobby *lobby, const struct member *member, int64_t now_ms)
{
    const struct member *holder = lobby_find(lobby, member->asks);
    assert_ptr_equal(lobby_find(lobby, member->id), member);
    assert_true(member->asks == 0 ||
                (holder != NULL && holder != member && holder->point == member->point &&
                 member->ask_lapses_ms > now_ms));
    for (const struct member *other = lobby->members; other < member; other++) {
        assert_true(member->asks == 0 || other->asks != member->asks);
    }
    if (member->point == NO_POINT) {
        assert_true(!member->bot && !member->ready && member->asks == 0);
        return;
    }

    const struct preset *design = &lobby->rules->presets[lobby->crews[member->point].preset];
    assert_true(member->point < lobby->settings.size && member->seat < design->seat_count &&
                design->theatre == lobby->settings.theatre);
    assert_ptr_equal(crew_holder(lobby, member->point, member->seat), member);

    /* A locked point waits only for a person who is there, alone, and free to unlock it. */
    assert_true(crew_point_state(lobby, member->point) != POINT_LOCKED ||
                (!member->bot && member->seat == 0 && !lobby->running));
}

static void start_or_end(struct lobby *lobby, int64_t now_ms)
{
    if (lobby->running) {
        lobby_end_match(lobby);
        return;
    }
    if (lobby_request_start(lobby, lobby->owner, true, now_ms) != REFUSAL_NONE) {
        return;
    }

    for (int i = lobby->member_count - 1; i >= 0; i--) {
        if (lobby->members[i].point == NO_POINT) {
            assert_true(lobby_leave(lobby, lobby->members[i].id));
        }
    }
    lobby_begin_match(lobby);
}

/* Returns whether it was an accepted swap. */
static bool do_something(struct lobby *lobby, uint64_t *random, int64_t now_ms)
{
    const struct member *member =
        &lobby->members[random_between(random, 0, lobby->member_count - 1)];
    const struct member *other =
        &lobby->members[random_between(random, 0, lobby->member_count - 1)];
    member_id id = member->bot ? lobby->owner : member->id;
    int small = random_between(random, -1, 4);
    int choice = random_between(random, 0, 99);
    struct room_settings settings = {.theatre = small > 0,
                                     .crews = small == 0,
                                     .size = 2 + choice % 3,
                                     .time_per_round = 60,
                                     .pass_on = true};

    if (choice < 12 && lobby_find(lobby, 1 + choice) == NULL) {
        lobby_join(lobby, 1 + choice, "someone", (struct preference){small % 2, small},
                   (struct party_tie){0}, (struct pledge){0});
    } else if (choice < 15 && (member->bot || lobby_count_people(lobby) > 1)) {
        assert_true(lobby_leave(lobby, member->id));
    } else if (choice < 35) {
        crew_choose_point(lobby, id, small);
    } else if (choice < 50) {
        crew_choose_preset(lobby, id, random_between(random, -1, 9));
    } else if (choice < 53) {
        crew_choose_faction(lobby, id, small);
    } else if (choice < 60) {
        crew_take_seat(lobby, id, small);
    } else if (choice < 75) {
        crew_ask_swap(lobby, id, other->id, now_ms);
    } else if (choice < 88) {
        return crew_answer_swap(lobby, other->asks != 0 ? other->asks : id, other->id, small > 0) ==
                   REFUSAL_NONE &&
               small > 0;
    } else if (choice < 91) {
        lobby_set_ready(lobby, id, small > 0);
    } else if (choice < 93) {
        lobby_add_bot(lobby, id, 0, MAX(small, 0));
    } else if (choice < 95) {
        lobby_hand_over(lobby, id, other->id);
    } else if (choice < 98) {
        lobby_change_settings(lobby, id, &settings);
    } else {
        start_or_end(lobby, now_ms);
    }
    return false;
}

TEST(a_million_random_operations_leave_no_seat_shared_and_nothing_stuck)
{
    struct lobby *lobby = new_lobby();
    uint64_t random = 2026;
    int swaps = 0;
    int states[POINT_STATE_COUNT] = {0};
    for (int64_t now_ms = 0; now_ms < INT64_C(1000000) * 300; now_ms += 300) {
        swaps += do_something(lobby, &random, now_ms);
        while (crew_lapse_swap(lobby, now_ms) != 0) {
        }

        assert_true(lobby_find(lobby, lobby->owner) != NULL &&
                    lobby->member_count <= lobby_capacity(lobby));
        for (int i = 0; i < lobby->member_count; i++) {
            check_member(lobby, &lobby->members[i], now_ms);
        }
        states[crew_point_state(lobby, 0)]++;
    }

    assert_true(swaps > 500);
    for (int i = 0; i < POINT_STATE_COUNT; i++) {
        assert_true(states[i] > 10000);
    }
}
