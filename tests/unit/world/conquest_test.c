/* Zones, points and returns in both theatres, and how a team round is decided. */
#include "room/sim/zone.h"
#include "tests/support/battle.h"

static int32_t capture_ticks(void)
{
    return test_catalog()->rules.expansion.capture_time;
}

/* Each vehicle has a berth of its own there, so that none collide. */
static void enter_zone(struct battle *battle, int vehicle, int zone)
{
    struct point centre = terrain_zone(&battle->arena.terrain, battle->arena.rules, zone).centre;
    battle_set_position(battle, vehicle, centre.x / UNIT, centre.y / UNIT + 44 * vehicle - 66, 0);
}

static void go_home(struct battle *battle, int vehicle)
{
    battle->vehicles[vehicle].motion.at = battle->arena.terrain.spawns[vehicle].at;
}

/* With a mine of the killer's. */
static void destroy(struct battle *battle, int killer, int victim)
{
    struct world *world = battle->world;
    battle->vehicles[victim].hit_points = 1;
    world_shots(world)[world->shot_count++] =
        (struct shot){.at = battle->vehicles[victim].motion.at,
                      .weapon = catalog_find_weapon(battle->arena.rules, "mine"),
                      .owner = (vehicle_index)killer,
                      .quarry = NOBODY,
                      .armed = true};
    battle_run(battle, 1);
    assert_false(battle_alive(battle, victim));
}

static void run_to_end_of_round(struct battle *battle)
{
    for (int tick = 0; tick < 700 * TICKS_PER_S && battle->rounds_over == 0; tick++) {
        battle_run(battle, 1);
    }
    assert_int_equal(battle->rounds_over, 1);
}

TEST(a_zone_is_taken_by_staying_in_it_and_then_brings_a_point_a_second_even_when_left)
{
    for (enum theatre theatre = THEATRE_SEA; theatre <= THEATRE_LAND; theatre++) {
        struct battle *battle = battle_expanded(MODE_CONQUEST, theatre, 2);
        const struct world *world = battle->world;
        enter_zone(battle, 1, 1);
        battle_run(battle, capture_ticks() - 1);
        assert_int_equal(world->zones[1].holder, 0);
        battle_run(battle, 1);
        assert_true(zone_is_held_by(&world->zones[1], 1));

        int32_t points = world->side_points[1];
        go_home(battle, 1);
        battle_run(battle, 10 * TICKS_PER_S);
        assert_int_equal(world->side_points[1] - points, 10);
        assert_int_equal(world->side_points[0], 0);
    }
}

TEST(equal_numbers_hold_a_zone_still_and_an_enemys_takes_twice_as_long)
{
    for (enum theatre theatre = THEATRE_SEA; theatre <= THEATRE_LAND; theatre++) {
        struct battle *battle = battle_expanded(MODE_CONQUEST, theatre, 3);
        const struct zone *zone = &battle->world->zones[0];
        enter_zone(battle, 1, 0);
        battle_run(battle, capture_ticks());
        enter_zone(battle, 0, 0);
        battle_run(battle, 5 * capture_ticks());
        assert_true(zone_is_held_by(zone, 1));

        enter_zone(battle, 2, 0);
        battle_run(battle, capture_ticks());
        assert_int_equal(zone->holder, 0);
        battle_run(battle, capture_ticks());
        assert_true(zone_is_held_by(zone, 0));
    }
}

TEST(a_zone_that_is_left_half_taken_sinks_back)
{
    struct battle *battle = battle_expanded(MODE_CONQUEST, THEATRE_LAND, 2);
    enter_zone(battle, 0, 2);
    battle_run(battle, capture_ticks() / 2);
    assert_true(battle->world->zones[2].progress > 0);
    go_home(battle, 0);
    battle_run(battle, capture_ticks());
    assert_int_equal(battle->world->zones[2].progress, 0);
}

TEST(the_destroyed_take_no_zone_and_return_whole_at_their_own_end)
{
    for (enum theatre theatre = THEATRE_SEA; theatre <= THEATRE_LAND; theatre++) {
        struct battle *battle = battle_expanded(MODE_CONQUEST, theatre, 4);
        const struct vehicle *vehicle = &battle->vehicles[1];
        enter_zone(battle, 1, 1);
        destroy(battle, 0, 1);
        battle_run(battle, battle->arena.rules->expansion.respawn_delay - 1);
        assert_false(battle_alive(battle, 1));
        assert_int_equal(battle->world->zones[1].progress, 0);

        battle_run(battle, 1);
        assert_true(battle_alive(battle, 1) && vehicle->shield_ends_tick > battle->world->tick);
        assert_int_equal(vehicle->hit_points, arena_preset(&battle->arena, vehicle)->hit_points);

        const struct terrain *terrain = &battle->arena.terrain;
        int point = 0;
        while (point < terrain->spawn_count &&
               !point_within(vehicle->motion.at, terrain->spawns[point].at, UNIT)) {
            point++;
        }
        assert_true(point < terrain->spawn_count && point % TEAM_SIDES == 1);
    }
}

TEST(points_and_not_frags_win_and_the_next_round_starts_from_nothing)
{
    for (enum theatre theatre = THEATRE_SEA; theatre <= THEATRE_LAND; theatre++) {
        struct battle *battle = battle_expanded(MODE_CONQUEST, theatre, 4);
        destroy(battle, 0, 3);
        enter_zone(battle, 1, 0);
        run_to_end_of_round(battle);

        int32_t ticks = battle->arena.rules->expansion.points_to_win * TICKS_PER_S;
        assert_between(battle->world->tick - capture_ticks(), ticks - TICKS_PER_S,
                       ticks + TICKS_PER_S);
        assert_int_equal(battle->winning_side, 1);
        assert_int_equal(battle->winners, vehicle_bit(1) | vehicle_bit(3));
        assert_true(battle->world->side_points[1] == 0 && battle->world->zones[0].holder == 0);
    }
}

TEST(in_every_mode_a_team_round_has_one_winning_side_or_is_a_draw)
{
    for (enum mode mode = 0; mode < MODE_COUNT; mode++) {
        struct battle *level = battle_expanded(mode, THEATRE_SEA, 4);
        destroy(level, 0, 1);
        destroy(level, 3, 2);
        run_to_end_of_round(level);
        assert_true(level->winning_side == NO_SIDE && level->winners == 0);

        struct battle *uneven = battle_expanded(mode, THEATRE_SEA, 4);
        destroy(uneven, 0, 1);
        enter_zone(uneven, 0, 1);
        run_to_end_of_round(uneven);
        assert_int_equal(uneven->winning_side, 0);
        assert_int_equal(uneven->winners, vehicle_bit(0) | vehicle_bit(2));
    }
}

static void assert_zones_can_be_entered(const struct battle *battle)
{
    const struct terrain *terrain = &battle->arena.terrain;
    for (int i = 0; i < ZONES; i++) {
        struct point centre = terrain_zone(terrain, battle->arena.rules, i).centre;
        assert_true(terrain_contains(terrain, centre));
        assert_int_equal(terrain_sweep(terrain, &(struct sweep){centre, centre, UNIT}), SWEEP_MISS);
        assert_int_equal(zone_at(&battle->arena, centre), i);
    }
}

TEST(every_map_and_every_sea_has_three_zones_that_can_be_entered)
{
    struct game_options options = battle_expanded(MODE_CONQUEST, THEATRE_SEA, 2)->arena.options;
    options.cover = COVER_DENSE;
    for (uint32_t seed = 1; seed <= 100; seed++) {
        options.coastlines = seed % 2 == 0;
        options.large_ocean = seed % 5 == 0;
        assert_zones_can_be_entered(battle_on_map(options, seed));
    }

    options = battle_expanded(MODE_CONQUEST, THEATRE_LAND, 2)->arena.options;
    for (options.map = 0; options.map < test_catalog()->rules.map_count; options.map++) {
        assert_zones_can_be_entered(battle_on_map(options, 1));
    }
}
