/* Where a lobby seats the people of a party. */
#include "room/lobby/crew.h"
#include "room/lobby/lobby_owner.h"
#include "room/settings/room_preset.h"
#include "room/sim/arena/random.h"
#include "tests/support/test.h"

static const struct room_settings classic = {.size = 6, .rounds = 5, .time_per_round = 120};
static const struct party_tie alone = {0};
static const struct party_tie apart = {7, false};
static const struct party_tie together = {8, true};

static void free_lobby(void *lobby)
{
    lobby_destroy(lobby);
}

static struct lobby *new_lobby(enum room_kind kind, struct room_settings settings)
{
    struct lobby *lobby = test_alloc(sizeof *lobby);
    lobby_init(lobby, &test_catalog()->rules, kind, &settings, 1);
    test_defer(free_lobby, lobby);
    return lobby;
}

static struct lobby *playlist_lobby(enum playlist playlist)
{
    return new_lobby(ROOM_QUICK, playlist_settings(playlist, &test_catalog()->rules, &classic, 0));
}

static struct lobby *owned_conquest(void)
{
    return new_lobby(ROOM_OWNED,
                     room_preset_settings(PRESET_CONQUEST, &test_catalog()->rules, &classic));
}

static enum refusal try_join(struct lobby *lobby, member_id id, struct party_tie party)
{
    return lobby_join(lobby, id, "someone", (struct preference){0, -1}, party, (struct pledge){0});
}

static void join(struct lobby *lobby, member_id first, member_id last, struct party_tie party)
{
    for (member_id id = first; id <= last; id++) {
        assert_int_equal(try_join(lobby, id, party), REFUSAL_NONE);
    }
}

static int point_of(const struct lobby *lobby, member_id id)
{
    return lobby_find(lobby, id)->point;
}

static void found_crew(struct lobby *lobby, member_id id, int point)
{
    assert_int_equal(crew_choose_point(lobby, id, point), REFUSAL_NONE);
    assert_int_equal(crew_choose_preset(lobby, id, lobby->crews[point].preset), REFUSAL_NONE);
}

static void next_match(struct lobby *lobby)
{
    struct room_settings settings = lobby->settings;
    lobby_take_settings(lobby, &settings);
}

struct spread {
    int people;
    int vehicles;
    int sides;
};

static struct spread spread_of(const struct lobby *lobby, struct party_tie party)
{
    unsigned points = 0;
    unsigned sides = 0;
    int people = 0;
    for (int i = 0; i < lobby->member_count; i++) {
        const struct member *member = &lobby->members[i];
        if (member->party.id == party.id && member->point != NO_POINT) {
            points |= 1U << member->point;
            sides |= 1U << member->point % TEAM_SIDES;
            people++;
        }
    }
    return (struct spread){people, __builtin_popcount(points), __builtin_popcount(sides)};
}

static void assert_everyone_has_a_seat(const struct lobby *lobby)
{
    assert_int_equal(lobby_check_settings(lobby->rules, &lobby->settings), REFUSAL_NONE);
    for (int i = 0; i < lobby->member_count; i++) {
        const struct member *member = &lobby->members[i];
        assert_between(member->point, 0, lobby->settings.size - 1);
        assert_between(member->seat, 0, crew_seat_count(lobby, member->point) - 1);
        assert_ptr_equal(crew_holder(lobby, member->point, member->seat), member);
    }
}

TEST(the_largest_party_fits_in_a_fresh_room_of_every_playlist)
{
    for (enum playlist playlist = PLAYLIST_HUNT; playlist < PLAYLIST_COUNT; playlist++) {
        for (int shares = 0; shares < 2; shares++) {
            struct party_tie party = {1, shares};
            struct lobby *lobby = playlist_lobby(playlist);
            assert_int_equal(lobby_space_for_party(lobby), LARGEST_PARTY);

            join(lobby, 1, LARGEST_PARTY, party);
            assert_int_equal(lobby_space_for_party(lobby), 0);
            assert_int_equal(try_join(lobby, 9, party), REFUSAL_ROOM_FULL);
            next_match(lobby);
            assert_everyone_has_a_seat(lobby);
            assert_int_equal(lobby->settings.large_ocean, playlist == PLAYLIST_HUNT);
            if (playlist == PLAYLIST_TANKS) {
                assert_int_equal(spread_of(lobby, party).sides, 1);
                assert_int_equal(spread_of(lobby, party).vehicles, shares ? 3 : 4);
            }
        }
    }
}

TEST(a_room_at_sea_grows_only_for_a_party_that_is_alone_there_and_shrinks_after_it)
{
    struct lobby *mixed = playlist_lobby(PLAYLIST_HUNT);
    join(mixed, 1, 1, alone);
    assert_int_equal(lobby_space_for_party(mixed), 5);
    join(mixed, 2, 6, apart);
    assert_int_equal(try_join(mixed, 7, apart), REFUSAL_ROOM_FULL);

    struct lobby *lobby = playlist_lobby(PLAYLIST_HUNT);
    join(lobby, 1, 6, apart);
    assert_int_equal(try_join(lobby, 7, alone), REFUSAL_ROOM_FULL);
    join(lobby, 7, 8, apart);
    lobby_begin_match(lobby);
    lobby_leave(lobby, 1);
    lobby_leave(lobby, 2);
    assert_int_equal(lobby->settings.size, 8);

    lobby_end_match(lobby);
    assert_int_equal(lobby->settings.size, 6);
    assert_false(lobby->settings.large_ocean);
    assert_everyone_has_a_seat(lobby);
}

TEST(a_classic_room_seats_mates_on_one_side_and_everyone_else_as_they_come)
{
    struct room_settings settings = classic;
    settings.teams = true;
    struct lobby *lobby = new_lobby(ROOM_OWNED, settings);
    join(lobby, 1, 1, alone);
    assert_int_equal(lobby_space_for_party(lobby), 3);

    join(lobby, 2, 4, together);
    join(lobby, 5, 5, alone);
    join(lobby, 6, 6, together);
    const int points[] = {0, 1, 3, 5, 2, 4};
    for (member_id id = 1; id <= 6; id++) {
        assert_int_equal(point_of(lobby, id), points[id - 1]);
    }
}

TEST(mates_who_share_come_aboard_once_one_of_them_has_a_vehicle)
{
    struct lobby *lobby = owned_conquest();
    join(lobby, 1, 2, together);
    join(lobby, 3, 3, alone);
    assert_int_equal(point_of(lobby, 1), NO_POINT);
    assert_int_equal(point_of(lobby, 2), NO_POINT);

    found_crew(lobby, 1, 3);
    assert_int_equal(point_of(lobby, 2), 3);
    assert_int_equal(point_of(lobby, 3), NO_POINT);

    join(lobby, 4, 5, together);
    assert_int_equal(point_of(lobby, 4), 3);
    assert_int_equal(point_of(lobby, 5), 1);
    assert_int_equal(crew_point_state(lobby, 1), POINT_LOCKED);
}

TEST(a_new_party_moves_nobody_until_the_teams_are_evened)
{
    struct lobby *lobby = playlist_lobby(PLAYLIST_TANKS);
    join(lobby, 1, 4, alone);
    lobby_set_party(lobby, 1, together);
    lobby_set_party(lobby, 2, together);
    assert_int_equal(spread_of(lobby, together).sides, 2);

    next_match(lobby);
    assert_int_equal(point_of(lobby, 1), point_of(lobby, 2));
    assert_int_not_equal(point_of(lobby, 3) % 2, point_of(lobby, 1) % 2);
    assert_int_not_equal(point_of(lobby, 4) % 2, point_of(lobby, 1) % 2);
    assert_everyone_has_a_seat(lobby);
}

TEST(evening_out_splits_no_party_if_any_sharing_out_avoids_it)
{
    struct room_settings settings = classic;
    settings.teams = true;
    settings.large_ocean = true;
    settings.size = 12;
    struct lobby *lobby = new_lobby(ROOM_OWNED, settings);
    join(lobby, 1, 12, alone);
    const int parties[] = {1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 5};
    for (member_id id = 1; id <= 12; id++) {
        lobby_set_party(lobby, id, (struct party_tie){parties[id - 1], false});
    }

    assert_int_equal(lobby_even_teams(lobby, 1), REFUSAL_NONE);
    assert_everyone_has_a_seat(lobby);
    for (int party = 1; party <= 5; party++) {
        assert_int_equal(spread_of(lobby, (struct party_tie){party, false}).sides, 1);
    }
}

TEST(space_in_a_running_room_counts_the_seats_of_vehicles_without_people)
{
    struct lobby *lobby = playlist_lobby(PLAYLIST_TANKS);
    join(lobby, 1, 4, alone);
    lobby_begin_match(lobby);
    assert_int_equal(lobby_space_for_party(lobby), 4);

    struct room_settings settings =
        room_preset_settings(PRESET_BRAWL, &test_catalog()->rules, &classic);
    settings.teams = true;
    struct lobby *owned = new_lobby(ROOM_OWNED, settings);
    join(owned, 1, 1, alone);
    for (int i = 0; i < 5; i++) {
        assert_int_equal(lobby_add_bot(owned, 1, 0, NO_POINT), REFUSAL_NONE);
    }
    assert_int_equal(lobby_space_for_party(owned), 0);
    lobby_begin_match(owned);
    assert_int_equal(lobby_space_for_party(owned), 3);
}

static void assert_parties_are_together(const struct lobby *lobby)
{
    for (int id = 1; id <= 4; id++) {
        struct spread spread = spread_of(lobby, (struct party_tie){id, false});
        assert_between(spread.sides, 0, 1);
        if (id % 2 == 0) {
            assert_int_equal(spread.vehicles, (spread.people + 2) / 3);
        }
    }
}

TEST(parties_are_together_at_every_start_whatever_the_order_of_coming_and_going)
{
    int full_rooms = 0;
    for (uint64_t seed = 1; seed <= 200; seed++) {
        uint64_t random = seed;
        struct lobby *lobby = playlist_lobby(PLAYLIST_TANKS);
        for (int step = 0; step < 300; step++) {
            member_id id = random_between(&random, 1, 14);
            int party = random_between(&random, 0, 1 + (int)(seed % 4));
            if (lobby_find(lobby, id) != NULL) {
                lobby_leave(lobby, id);
            } else if (lobby_space_for_party(lobby) > 0) {
                join(lobby, id, id, (struct party_tie){party, party % 2 == 0});
                lobby_find(lobby, id)->rating_hundredths = random_between(&random, 0, 4000);
            } else {
                assert_int_equal(lobby->member_count, 8);
                full_rooms++;
            }

            assert_everyone_has_a_seat(lobby);
            if (random_between(&random, 0, 4) == 0) {
                next_match(lobby);
                assert_everyone_has_a_seat(lobby);
                assert_parties_are_together(lobby);
            }
        }
    }
    assert_true(full_rooms > 1000);
}
