/* The rules by which battles move the war's map, on a campaign of six regions in a row. */
#include "room/war/war_map.h"

#include "base/clock.h"
#include "tests/support/test.h"

enum {
    WEST_HOME,
    WEST_REAR,
    WEST_FRONT,
    EAST_FRONT,
    EAST_REAR,
    EAST_HOME,
    REGIONS
};

enum {
    WEST,
    EAST
};

enum {
    DAYS = 28,
    BUSY_DAY = 20,
    NOON_S = 20000 * S_PER_DAY + S_PER_DAY / 2,
};

struct war {
    struct campaign campaign;
    struct war_map map;
    struct war_map before;
    int32_t season;
    int64_t now_s;
};

static struct war *war_new(void)
{
    struct war *war = test_alloc(sizeof *war);
    war->season = 1;
    war->now_s = NOON_S;
    war->campaign.terms = (struct war_terms){.first_hold = 50,
                                             .captured_hold = 25,
                                             .win = 35,
                                             .win_against_bots = 20,
                                             .daily_against_bots = 120,
                                             .busy_day = BUSY_DAY};
    war->campaign.region_count = REGIONS;
    for (int i = 0; i < REGIONS; i++) {
        region_set beside = region_bit(i) << 1 | region_bit(i) >> 1;
        war->campaign.regions[i] = (struct region){.neighbours = beside & (region_bit(REGIONS) - 1),
                                                   .first_owner = i >= EAST_FRONT ? EAST : WEST,
                                                   .home = i == WEST_HOME || i == EAST_HOME};
    }
    return war;
}

static enum war_effect battle(struct war *war, int region, int winner, bool is_against_bots)
{
    struct war_move move =
        war_move_for_battle(&war->campaign, war->season, region, DAYS, war->now_s);
    move.winner = winner;
    move.is_against_bots = is_against_bots;
    return war_map_apply(&war->map, &move, &war->before);
}

static enum war_effect beat_people(struct war *war, int region, int winner)
{
    return battle(war, region, winner, false);
}

static enum war_effect beat_bots(struct war *war, int region, int winner)
{
    return battle(war, region, winner, true);
}

static enum war_effect take(struct war *war, int region, int winner)
{
    assert_int_equal(beat_people(war, region, winner), WAR_WEAKENED);
    return beat_people(war, region, winner);
}

static enum war_effect call_time(struct war *war)
{
    struct war_move move = {MOVE_DEADLINE, .season = war->season, .time_s = war->now_s};
    return war_map_apply(&war->map, &move, &war->before);
}

static int32_t worth(const struct war *war, int side, bool is_against_bots)
{
    return war_map_worth(&war->map, &war->campaign.terms, side, is_against_bots, war->now_s);
}

static void spend_allowance(struct war *war, int region, int side)
{
    for (int wins = 1; beat_bots(war, region, side) != WAR_SPENT; wins++) {
        assert_between(wins, 1, 6);
    }
}

TEST(a_season_starts_with_its_first_battle_even_if_that_is_drawn)
{
    struct war *war = war_new();
    assert_int_equal(war_map_fresh(&war->campaign, 1).started_s, 0);

    assert_int_equal(beat_people(war, EAST_FRONT, NO_SIDE), WAR_DRAWN);
    assert_int_equal(war->map.started_s, NOON_S);
    assert_int_equal(war->map.ends_s, NOON_S + (int64_t)DAYS * S_PER_DAY);
    assert_int_equal(war_map_count(&war->map, WEST), 3);
    assert_int_equal(war_map_count(&war->map, EAST), 3);
    assert_int_equal(war->map.holds[EAST_FRONT], 50);
}

TEST(an_attacker_takes_35_off_and_a_defender_adds_35_up_to_100)
{
    struct war *war = war_new();
    assert_int_equal(beat_people(war, EAST_FRONT, WEST), WAR_WEAKENED);
    assert_int_equal(war->before.holds[EAST_FRONT], 50);
    assert_int_equal(war->map.holds[EAST_FRONT], 15);

    assert_int_equal(beat_people(war, WEST_FRONT, WEST), WAR_STRENGTHENED);
    assert_int_equal(war->map.holds[WEST_FRONT], 85);
    beat_people(war, WEST_FRONT, WEST);
    assert_int_equal(war->map.holds[WEST_FRONT], FULL_HOLD);
}

TEST(a_region_changes_hands_at_exactly_zero_with_a_hold_of_25)
{
    struct war *war = war_new();
    war->campaign.terms.first_hold = 35;
    assert_int_equal(beat_people(war, EAST_FRONT, WEST), WAR_TAKEN);
    assert_int_equal(war_map_owner(&war->map, EAST_FRONT), WEST);
    assert_int_equal(war->map.holds[EAST_FRONT], 25);
}

TEST(the_front_follows_the_border_and_never_has_a_home)
{
    struct war *war = war_new();
    struct war_map fresh = war_map_fresh(&war->campaign, 1);
    assert_int_equal(war_map_front(&fresh, &war->campaign),
                     region_bit(WEST_FRONT) | region_bit(EAST_FRONT));

    take(war, EAST_FRONT, WEST);
    assert_int_equal(war_map_front(&war->map, &war->campaign),
                     region_bit(EAST_FRONT) | region_bit(EAST_REAR));
    take(war, EAST_REAR, WEST);
    assert_int_equal(war_map_front(&war->map, &war->campaign), region_bit(EAST_REAR));
}

TEST(a_battle_for_a_region_that_fell_meanwhile_goes_by_its_new_owner)
{
    struct war *war = war_new();
    take(war, EAST_FRONT, WEST);
    assert_int_equal(beat_people(war, EAST_FRONT, WEST), WAR_STRENGTHENED);
    assert_int_equal(war->map.holds[EAST_FRONT], 60);
    assert_int_equal(beat_people(war, EAST_FRONT, EAST), WAR_WEAKENED);
}

TEST(each_side_gains_20_a_win_against_bots_and_at_most_120_a_day)
{
    struct war *war = war_new();
    beat_bots(war, EAST_FRONT, WEST);
    assert_int_equal(war->map.holds[EAST_FRONT], 30);

    spend_allowance(war, EAST_FRONT, WEST);
    assert_int_equal(war->map.holds[EAST_FRONT], 25 + 3 * 20);
    assert_int_equal(worth(war, WEST, true), 0);
    assert_int_equal(worth(war, EAST, true), 20);
    assert_int_equal(worth(war, WEST, false), 35);
}

TEST(the_last_win_against_bots_brings_what_is_left_of_the_allowance)
{
    struct war *war = war_new();
    war->campaign.terms.daily_against_bots = 30;
    spend_allowance(war, EAST_FRONT, WEST);
    assert_int_equal(war->map.holds[EAST_FRONT], 20);
}

TEST(the_allowance_is_renewed_at_midnight_utc_and_not_by_a_slow_clock)
{
    struct war *war = war_new();
    war->campaign.terms.daily_against_bots = 20;
    spend_allowance(war, WEST_FRONT, WEST);
    war->now_s += S_PER_DAY / 2 - 1;
    assert_int_equal(worth(war, WEST, true), 0);
    war->now_s++;
    assert_int_equal(worth(war, WEST, true), 20);

    spend_allowance(war, WEST_FRONT, WEST);
    war->now_s--;
    assert_int_equal(beat_bots(war, WEST_FRONT, WEST), WAR_SPENT);
    war->now_s++;
    assert_int_equal(beat_bots(war, WEST_FRONT, WEST), WAR_SPENT);
}

TEST(a_busy_day_thins_each_win_on_it_and_on_the_next_but_never_to_nothing)
{
    struct war *war = war_new();
    for (int i = 0; i < 5 * BUSY_DAY; i++) {
        assert_true((worth(war, WEST, false) == 35) == (i < BUSY_DAY));
        beat_people(war, WEST_FRONT, WEST);
    }

    war->now_s += S_PER_DAY;
    assert_int_equal(worth(war, EAST, false), 35 / 5);
    war->now_s += S_PER_DAY;
    assert_int_equal(worth(war, EAST, false), 35);

    for (int i = 0; i < 100 * BUSY_DAY; i++) {
        beat_people(war, WEST_FRONT, WEST);
    }
    assert_int_equal(worth(war, EAST, false), 1);
}

TEST(a_side_with_only_its_home_loses_and_battles_still_under_way_change_nothing)
{
    struct war *war = war_new();
    take(war, WEST_FRONT, EAST);
    assert_int_equal(take(war, WEST_REAR, EAST), WAR_SEASON_ENDED);
    assert_true(war->map.is_over);
    assert_int_equal(war->map.winner, EAST);

    assert_int_equal(beat_people(war, WEST_REAR, WEST), WAR_TOO_LATE);
    assert_int_equal(war_map_owner(&war->map, WEST_REAR), EAST);
}

TEST(the_next_season_starts_afresh_and_only_once_this_one_is_over)
{
    struct war *war = war_new();
    take(war, EAST_FRONT, WEST);
    war->season = 2;
    assert_int_equal(beat_people(war, WEST_FRONT, EAST), WAR_TOO_LATE);

    war->season = 1;
    take(war, EAST_REAR, WEST);
    war->season = 2;
    assert_int_equal(beat_people(war, WEST_FRONT, EAST), WAR_WEAKENED);
    assert_int_equal(war->map.owners, campaign_first_owners(&war->campaign));

    war->season = 1;
    assert_int_equal(beat_people(war, WEST_FRONT, EAST), WAR_TOO_LATE);
}

TEST(time_is_called_once_and_only_when_it_is_up)
{
    struct war *war = war_new();
    beat_people(war, EAST_FRONT, WEST);
    war->now_s = war->map.ends_s - 1;
    assert_int_equal(call_time(war), WAR_TOO_LATE);
    assert_false(war->map.is_over);

    war->now_s++;
    assert_int_equal(beat_people(war, EAST_FRONT, WEST), WAR_TOO_LATE);
    assert_int_equal(call_time(war), WAR_SEASON_ENDED);
    assert_int_equal(call_time(war), WAR_TOO_LATE);
}

static int winner_at_deadline(struct war *war)
{
    war->now_s = war->map.ends_s;
    assert_int_equal(call_time(war), WAR_SEASON_ENDED);
    return war->map.winner;
}

TEST(at_the_deadline_regions_decide_and_then_holds)
{
    struct war *level = war_new();
    beat_people(level, EAST_FRONT, NO_SIDE);
    assert_int_equal(winner_at_deadline(level), NO_SIDE);

    struct war *firmer = war_new();
    beat_people(firmer, EAST_FRONT, EAST);
    assert_int_equal(winner_at_deadline(firmer), EAST);

    struct war *wider = war_new();
    take(wider, EAST_FRONT, WEST);
    beat_people(wider, WEST_FRONT, EAST);
    beat_people(wider, EAST_REAR, EAST);
    beat_people(wider, EAST_REAR, EAST);
    assert_int_equal(winner_at_deadline(wider), WEST);
}

TEST(the_last_of_32_regions_can_be_held_and_taken)
{
    struct war *war = war_new();
    war->campaign.region_count = MAX_REGIONS;
    war->campaign.regions[MAX_REGIONS - 1].first_owner = EAST;
    assert_int_equal(take(war, MAX_REGIONS - 1, WEST), WAR_TAKEN);
    assert_int_equal(war_map_count(&war->map, WEST), MAX_REGIONS - 3);
}
