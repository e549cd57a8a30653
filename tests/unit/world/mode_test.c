/* Rounds, in Standard and in Deathmatch. */
#include "room/settings/room_settings.h"
#include "room/sim/mode.h"
#include "tests/support/battle.h"

static struct battle *short_rounds(enum mode mode, int vehicles, int rounds)
{
    return battle_on_map((struct game_options){.mode = mode,
                                               .rounds = rounds,
                                               .round_ticks = 300,
                                               .freeze_ticks = 90,
                                               .vehicle_count = vehicles},
                         7);
}

/* With a mine, which the killer leaves and the victim is moved onto. */
static void sink(struct battle *battle, int killer, int victim)
{
    struct shot *mine = battle_fire(battle, killer, FORE, MINE);
    mine->at = battle->vehicles[victim].motion.at;
    battle_run(battle, 1);
}

TEST(orders_during_the_freeze_are_dropped)
{
    struct battle *battle = short_rounds(MODE_STANDARD, 2, 0);
    battle_run(battle, 89);
    battle_order(battle, 0, ORDER_THROTTLE, 1);
    battle_order(battle, 0, ORDER_LOAD, TORPEDO);
    battle_run(battle, 10);
    assert_int_equal(battle->world->phase, PHASE_PLAY);
    assert_int_equal(battle->vehicles[0].motion.speed, 0);
    assert_int_equal(battle->vehicles[0].mounts[FORE].weapon, WEAPON_NONE);
}

TEST(the_last_afloat_wins_three_seconds_later)
{
    struct battle *battle = battle_new(MODE_STANDARD, 3);
    sink(battle, 0, 1);
    battle_order(battle, 1, ORDER_THROTTLE, 1);
    battle_run(battle, 200);
    assert_int_equal(battle->world->phase, PHASE_PLAY);
    assert_int_equal(battle->vehicles[1].motion.speed, 0);

    sink(battle, 0, 2);
    battle_run(battle, 89);
    assert_int_equal(battle->rounds_over, 0);
    battle_run(battle, 1);
    assert_int_equal(battle->rounds_over, 1);
    assert_int_equal(battle->winners, vehicle_bit(0));
}

TEST(one_who_is_sunk_in_the_last_three_seconds_does_not_win)
{
    struct battle *battle = battle_new(MODE_STANDARD, 2);
    sink(battle, 0, 1);
    battle_run(battle, 80);
    battle_add_island(battle, battle->vehicles[0].motion.at.x / UNIT,
                      battle->vehicles[0].motion.at.y / UNIT, 10);
    battle_run(battle, 10);
    assert_int_equal(battle->rounds_over, 1);
    assert_int_equal(battle->winners, 0);
}

TEST(everyone_afloat_wins_when_time_runs_out)
{
    struct battle *battle = short_rounds(MODE_STANDARD, 3, 0);
    battle_run(battle, 90);
    sink(battle, 0, 1);
    battle_run(battle, 298 + 89);
    assert_int_equal(battle->rounds_over, 0);
    battle_run(battle, 1);
    assert_int_equal(battle->winners, vehicle_bit(0) | vehicle_bit(2));
}

TEST(one_player_alone_plays_out_the_clock)
{
    struct battle *battle = short_rounds(MODE_STANDARD, 1, 0);
    battle_run(battle, 90 + 300 + 89);
    assert_int_equal(battle->rounds_over, 0);
    battle_run(battle, 1);
    assert_int_equal(battle->winners, vehicle_bit(0));
}

TEST(a_new_round_has_a_new_map_empty_tubes_and_ticks_that_go_on)
{
    struct battle *battle = short_rounds(MODE_STANDARD, 2, 0);
    struct circle island = battle->arena.terrain.islands[0];
    battle_run(battle, 90);
    battle_fire(battle, 0, AFT, MINE);
    battle_order(battle, 0, ORDER_LOAD, TORPEDO);
    battle_run(battle, 389);

    assert_int_equal(battle->world->round, 2);
    assert_int_equal(battle->world->tick, 480);
    assert_int_equal(battle->world->phase, PHASE_FREEZE);
    assert_int_equal(battle->world->shot_count, 0);
    assert_int_equal(battle->vehicles[0].mounts[AFT].weapon, WEAPON_NONE);
    assert_memory_not_equal(&island, &battle->arena.terrain.islands[0], sizeof island);
}

TEST(a_match_lasts_its_rounds_and_zero_means_no_limit)
{
    struct battle *limited = short_rounds(MODE_DEATHMATCH, 2, 3);
    struct battle *endless = short_rounds(MODE_DEATHMATCH, 2, 0);
    battle_run(limited, 10 * 390);
    battle_run(endless, 10 * 390);
    assert_int_equal(limited->rounds_over, 3);
    assert_int_equal(limited->world->phase, PHASE_OVER);
    assert_int_equal(endless->rounds_over, 10);
}

TEST(a_departure_is_no_death_and_can_end_the_round)
{
    struct battle *battle = battle_new(MODE_STANDARD, 2);
    battle_fire(battle, 1, FORE, MINE);
    battle_order(battle, 1, ORDER_LEAVE, 0);
    battle_run(battle, 1);
    assert_int_equal(battle->world->shot_count, 0);
    battle_run(battle, 90);
    assert_int_equal(battle->deaths[1], 0);
    assert_int_equal(battle->winners, vehicle_bit(0));
    assert_int_equal(battle->vehicles[1].state, VEHICLE_ABSENT);
}

TEST(in_deathmatch_the_sunk_return_at_once_safe_empty_and_shielded_for_three_seconds)
{
    struct battle *battle = battle_new(MODE_DEATHMATCH, 4);
    battle_order(battle, 1, ORDER_LOAD, TORPEDO);
    sink(battle, 0, 1);
    assert_int_equal(battle->deaths[1], 1);
    assert_true(battle_alive(battle, 1));
    assert_int_equal(battle->vehicles[1].mounts[FORE].weapon, WEAPON_NONE);
    for (int other = 0; other < 4; other++) {
        assert_true(other == 1 || !point_within(battle->vehicles[1].motion.at,
                                                battle->vehicles[other].motion.at, 300 * UNIT));
    }

    battle_run(battle, 87);
    sink(battle, 0, 1);
    assert_int_equal(battle->deaths[1], 1);
    sink(battle, 0, 1);
    assert_int_equal(battle->deaths[1], 2);
}

TEST(in_deathmatch_the_most_frags_win_when_the_clock_runs_out)
{
    struct battle *battle = short_rounds(MODE_DEATHMATCH, 4, 0);
    battle_run(battle, 90);
    sink(battle, 2, 0);
    sink(battle, 2, 1);
    sink(battle, 0, 3);
    battle_run(battle, 293);
    assert_int_equal(battle->rounds_over, 0);
    battle_run(battle, 1);
    assert_int_equal(battle->winners, vehicle_bit(2));

    battle_run(battle, 390);
    assert_int_equal(battle->rounds_over, 2);
    assert_int_equal(battle->winners, 0);
}

TEST(a_prediction_sinks_nobody_and_ends_no_round)
{
    struct battle *battle = short_rounds(MODE_DEATHMATCH, 2, 0);
    battle_run(battle, 90);
    battle_fire(battle, 0, FORE, MINE)->at = battle->vehicles[1].motion.at;
    for (int i = 0; i < 400; i++) {
        step_run(
            &(struct step){.world = battle->world, .arena = &battle->arena, .predicting = true},
            NULL, 0);
    }
    assert_int_equal(battle->vehicles[1].life, 1);
    assert_int_equal(battle->vehicles[0].frags, 0);
    assert_int_equal(battle->world->round, 1);
}

TEST(every_mode_has_a_whole_row_and_can_be_chosen_by_name)
{
    for (int number = 0; number < MODE_COUNT; number++) {
        const struct mode_design *mode = mode_get(number);
        assert_true(mode->summary != NULL && mode->constant != NULL && mode->doc != NULL);
        assert_true(mode->winners != NULL && mode->standing != NULL);

        struct room_settings settings = {.mode = -1};
        struct error error;
        assert_true(setting_assign(&room_settings_table, &settings, "mode", mode->name, &error));
        assert_int_equal(settings.mode, number);
    }
}

TEST(a_mode_from_a_later_version_is_shown_as_unknown_and_cannot_be_chosen)
{
    struct room_settings settings;
    struct error error;
    assert_string_equal(mode_name(MODE_COUNT), "unknown");
    assert_ptr_equal(mode_get(MODE_COUNT), mode_get(MODE_STANDARD));
    assert_false(setting_assign(&room_settings_table, &settings, "mode", "unknown", &error));
}
