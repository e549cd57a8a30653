/* The rules at sea: movement, tubes, weapons, collisions and maps. */
#include <math.h>

#include "room/sim/mode.h"
#include "room/sim/world_hash.h"
#include "tests/support/battle.h"

static double units(int32_t steps)
{
    return (double)steps / UNIT;
}

static struct battle *duel(void)
{
    struct battle *battle = battle_new(MODE_STANDARD, 3);
    battle_set_position(battle, 0, 300, 450, 0);
    battle_set_position(battle, 1, 1300, 100, 0);
    battle_set_position(battle, 2, 1300, 850, 0);
    return battle;
}

TEST(geometry_agrees_with_floating_point)
{
    for (int32_t angle = 0; angle < FULL_TURN; angle++) {
        struct point point = point_along(angle, 1000000);
        assert_between(point.x - 1e6 * cos(angle * M_PI / HALF_TURN), -0.6, 0.6);
        assert_between(point.y - 1e6 * sin(angle * M_PI / HALF_TURN), -0.6, 0.6);
        assert_int_equal(angle_toward((struct point){0, 0}, point), angle);
        assert_between(point_distance((struct point){0, 0}, point), 999999, 1000001);
    }
}

TEST(acceleration_is_80_both_ways_up_to_120_ahead_and_96_astern)
{
    struct battle *battle = duel();
    const struct motion *motion = &battle->vehicles[0].motion;
    battle_order(battle, 0, ORDER_THROTTLE, 1);
    battle_run(battle, 30);
    assert_int_equal(motion->speed, 80 * UNIT_PER_S);
    battle_run(battle, 60);
    assert_int_equal(motion->speed, 120 * UNIT_PER_S);

    battle_order(battle, 0, ORDER_SPEED, -30000);
    battle_run(battle, 30);
    assert_int_equal(motion->speed, 40 * UNIT_PER_S);
    battle_run(battle, 90);
    assert_int_equal(motion->speed, -96 * UNIT_PER_S);
}

TEST(turning_is_90_degrees_a_second_and_takes_the_short_way)
{
    struct battle *battle = duel();
    const struct motion *motion = &battle->vehicles[0].motion;
    battle_order(battle, 0, ORDER_RUDDER, 1);
    battle_run(battle, 90);
    assert_int_equal(motion->heading, 270 * DEGREE);

    battle_order(battle, 0, ORDER_HEADING, 10 * DEGREE);
    battle_run(battle, 10);
    assert_int_equal(motion->heading, 300 * DEGREE);
    battle_run(battle, 60);
    assert_int_equal(motion->heading, 10 * DEGREE);
}

TEST(speed_and_heading_stay_without_new_orders)
{
    struct battle *battle = duel();
    const struct motion *motion = &battle->vehicles[0].motion;
    battle_order(battle, 0, ORDER_THROTTLE, 1);
    battle_order(battle, 0, ORDER_RUDDER, -1);
    battle_run(battle, 6);
    battle_order(battle, 0, ORDER_THROTTLE, 0);
    battle_order(battle, 0, ORDER_RUDDER, 0);
    battle_run(battle, 1);

    struct point from = motion->at;
    battle_run(battle, 300);
    assert_int_equal(motion->speed, 16 * UNIT_PER_S);
    assert_int_equal(motion->heading, 342 * DEGREE);
    assert_between(units(point_distance(from, motion->at)), 159.5, 160.5);
}

TEST(the_edge_stops_a_submarine_without_harm)
{
    struct battle *battle = duel();
    battle_set_position(battle, 0, 200, 450, 180);
    battle_order(battle, 0, ORDER_THROTTLE, 1);
    battle_run(battle, 150);
    assert_true(battle_alive(battle, 0));
    assert_int_equal(battle->vehicles[0].motion.speed, 0);
    assert_int_equal(battle->vehicles[0].motion.at.x, 32 * UNIT);
}

TEST(land_sinks_a_submarine_and_gives_nobody_a_frag)
{
    struct battle *battle = duel();
    battle_add_island(battle, 500, 450, 50);
    battle_order(battle, 0, ORDER_THROTTLE, 1);
    battle_run(battle, 70);
    assert_int_equal(battle->deaths[0], 1);
    assert_int_equal(battle->causes[0], CAUSE_AGROUND);
    assert_between(units(battle->vehicles[0].motion.at.x), 418, 423);
    assert_int_equal(battle->vehicles[1].frags + battle->vehicles[2].frags, 0);
}

TEST(a_collision_sinks_both)
{
    struct battle *battle = duel();
    battle_set_position(battle, 1, 450, 450, 90);
    battle_order(battle, 0, ORDER_THROTTLE, 1);
    battle_run(battle, 60);
    assert_true(battle->deaths[0] == 1 && battle->deaths[1] == 1);
    assert_int_equal(battle->causes[1], CAUSE_COLLISION);
    assert_int_equal(battle->vehicles[0].frags + battle->vehicles[1].frags, 0);
}

TEST(hulls_collide_by_their_circles_and_not_their_bounds)
{
    struct battle *battle = duel();
    battle_set_position(battle, 1, 300, 471, 0);
    battle_add_island(battle, 300, 380, 59);
    battle_run(battle, 5);
    assert_true(battle_alive(battle, 0) && battle_alive(battle, 1));

    battle_set_position(battle, 1, 300, 469, 0);
    battle_run(battle, 1);
    assert_false(battle_alive(battle, 0));
}

TEST(each_weapon_takes_its_own_time_to_load)
{
    static const int ticks[] = {
        [TORPEDO] = 75, [HOMING_TORPEDO] = 135, [MINE] = 45, [HOMING_MINE] = 120};
    for (int weapon = 0; weapon < COUNT_OF(ticks); weapon++) {
        struct battle *battle = duel();
        battle_order(battle, 0, ORDER_LOAD, weapon);
        battle_run(battle, ticks[weapon] - 1);
        battle_order(battle, 0, ORDER_FIRE, 0);
        battle_run(battle, 1);
        assert_int_equal(battle->world->shot_count, 0);
        battle_order(battle, 0, ORDER_FIRE, 0);
        battle_run(battle, 1);
        assert_int_equal(battle->world->shot_count, 1);
    }
}

TEST(changing_tube_cancels_loading)
{
    struct battle *battle = duel();
    battle_order(battle, 0, ORDER_LOAD, TORPEDO);
    battle_run(battle, 70);
    battle_order(battle, 0, ORDER_SELECT, AFT);
    battle_run(battle, 70);
    assert_int_equal(battle->vehicles[0].mounts[FORE].weapon, WEAPON_NONE);
}

TEST(changing_weapon_starts_over_but_repeating_a_key_does_not)
{
    struct battle *battle = duel();
    const struct mount *fore = &battle->vehicles[0].mounts[FORE];
    battle_order(battle, 0, ORDER_LOAD, TORPEDO);
    battle_run(battle, 70);
    battle_order(battle, 0, ORDER_LOAD, MINE);
    battle_run(battle, 30);
    assert_false(mount_is_ready(fore, battle->world->tick));

    battle_order(battle, 0, ORDER_LOAD, MINE);
    battle_order(battle, 0, ORDER_SELECT, FORE);
    battle_run(battle, 16);
    assert_true(mount_is_ready(fore, battle->world->tick));
    assert_string_equal(battle->arena.rules->weapons[fore->weapon].id, "mine");
}

TEST(both_tubes_hold_a_load_and_fire_from_their_own_ends_once)
{
    struct battle *battle = duel();
    for (int tube = FORE; tube <= AFT; tube++) {
        battle_order(battle, 0, ORDER_SELECT, tube);
        battle_order(battle, 0, ORDER_LOAD, TORPEDO);
        battle_run(battle, 80);
    }
    for (int tube = FORE; tube <= AFT; tube++) {
        battle_order(battle, 0, ORDER_SELECT, tube);
        battle_order(battle, 0, ORDER_FIRE, 0);
        battle_order(battle, 0, ORDER_FIRE, 0);
    }
    battle_run(battle, 15);

    const struct shot *shots = world_shots(battle->world);
    assert_int_equal(battle->world->shot_count, 2);
    assert_int_equal(shots[0].at.x, (300 + 32 + 130) * UNIT);
    assert_int_equal(shots[1].at.x, (300 - 32 - 130) * UNIT);
    assert_int_equal(shots[0].at.y, 450 * UNIT);
}

TEST(orders_out_of_range_or_from_no_seat_do_nothing)
{
    struct battle *battle = duel();
    struct battle *untouched = duel();
    battle_order(battle, 0, ORDER_SELECT, 2);
    battle_order(battle, 0, ORDER_SELECT, -1);
    battle_order(battle, 0, ORDER_LOAD, 4);
    battle_order(battle, 0, ORDER_PLAYER_KINDS - 1, 1);
    battle_order(battle, 9, ORDER_THROTTLE, 1);
    battle_run(battle, 2);
    battle_run(untouched, 2);
    assert_int_equal(world_hash(battle->world), world_hash(untouched->world));
}

TEST(a_kill_gives_the_owner_a_frag_even_after_their_own_death)
{
    struct battle *battle = duel();
    battle_set_position(battle, 1, 800, 450, 90);
    battle_fire(battle, 0, FORE, TORPEDO);
    battle_add_island(battle, 250, 450, 30);
    battle_run(battle, 60);
    assert_true(battle->deaths[0] == 1 && battle->deaths[1] == 1);
    assert_int_equal(battle->causes[1], CAUSE_WEAPON);
    assert_int_equal(battle->vehicles[0].frags, 1);
    assert_int_equal(battle->world->shot_count, 0);
}

TEST(land_and_the_edge_destroy_weapons)
{
    struct battle *battle = duel();
    battle_set_position(battle, 1, 800, 450, 90);
    battle_add_island(battle, 600, 450, 20);
    battle_fire(battle, 0, FORE, TORPEDO);
    battle_fire(battle, 0, AFT, TORPEDO);
    battle_run(battle, 34);
    assert_int_equal(battle->world->shot_count, 0);
    assert_true(battle_alive(battle, 1));
}

TEST(a_fast_shot_cannot_pass_through_a_hull_between_ticks)
{
    for (int x = 500; x < 540; x++) {
        struct battle *battle = duel();
        battle_set_position(battle, 1, x, 474, 90);
        battle_fire(battle, 0, FORE, TORPEDO)->speed = 1000 * UNIT_PER_S;
        battle_run(battle, 10);
        assert_int_equal(battle->deaths[1], 1);
    }
}

TEST(a_homing_torpedo_picks_the_smallest_angle_and_not_the_nearest)
{
    struct battle *battle = duel();
    battle_set_position(battle, 1, 450, 250, 0);
    battle_set_position(battle, 2, 1100, 650, 0);
    const struct shot *shot = battle_fire(battle, 0, FORE, HOMING_TORPEDO);
    assert_int_equal(shot->heading, battle->arena.rules->weapons[shot->weapon].turn_rate);
    assert_true(shot->speed < 260 * UNIT_PER_S);
    battle_run(battle, 160);
    assert_true(battle_alive(battle, 1));
    assert_int_equal(battle->deaths[2], 1);
}

TEST(a_homing_torpedo_runs_for_ten_seconds)
{
    struct battle *battle = duel();
    battle_fire(battle, 0, FORE, HOMING_TORPEDO)->speed = 1;
    battle_run(battle, 299);
    assert_int_equal(battle->world->shot_count, 1);
    battle_run(battle, 1);
    assert_int_equal(battle->world->shot_count, 0);
}

TEST(a_mine_stays_at_the_centre_and_spares_its_owner_only_until_clear)
{
    struct battle *battle = duel();
    const struct shot *mine = battle_fire(battle, 0, AFT, MINE);
    battle_run(battle, 60);
    battle_order(battle, 0, ORDER_SPEED, 60 * UNIT_PER_S);
    battle_run(battle, 60);
    assert_true(battle_alive(battle, 0));
    assert_true(mine->at.x == 300 * UNIT && mine->at.y == 450 * UNIT);

    battle_order(battle, 0, ORDER_THROTTLE, -1);
    battle_run(battle, 85);
    assert_int_equal(battle->deaths[0], 1);
    assert_int_equal(battle->vehicles[0].frags, 0);
}

TEST(a_fifth_mine_scuttles_the_oldest)
{
    struct battle *battle = duel();
    battle_fire(battle, 1, FORE, MINE);
    for (int i = 0; i < 5; i++) {
        battle_set_position(battle, 0, 100 + 100 * i, 450, 0);
        battle_fire(battle, 0, FORE, i % 2 == 0 ? MINE : HOMING_MINE);
    }
    assert_int_equal(battle->world->shot_count, 5);
    assert_int_equal(world_shots(battle->world)[0].owner, 1);
    assert_int_equal(world_shots(battle->world)[1].at.x, 200 * UNIT);
}

TEST(a_homing_mine_chases_within_150_at_55_until_the_enemy_gets_away)
{
    struct battle *battle = duel();
    const struct shot *mine = battle_fire(battle, 0, FORE, HOMING_MINE);
    battle_set_position(battle, 0, 300, 550, 0);
    battle_set_position(battle, 1, 451, 450, 0);
    battle_run(battle, 30);
    assert_int_equal(mine->at.x, 300 * UNIT);

    battle_set_position(battle, 1, 449, 450, 0);
    battle_run(battle, 30);
    assert_int_equal(mine->at.x, 355 * UNIT);
    battle_set_position(battle, 1, 520, 450, 0);
    battle_run(battle, 30);
    assert_int_equal(mine->at.x, 355 * UNIT);

    battle_set_position(battle, 1, 420, 450, 0);
    battle_run(battle, 30);
    assert_int_equal(battle->deaths[1], 1);
}

enum {
    CELL = 10,
    COLUMNS = 1440 / CELL,
    ROWS = 900 / CELL
};

/* Floods the water that is wide enough for a submarine, from the first spawn point. */
static void flood(const struct terrain *terrain, bool reached[COLUMNS][ROWS])
{
    static struct point stack[4 * COLUMNS * ROWS];
    int depth = 0;
    stack[depth++] = (struct point){terrain->spawns[0].at.x / UNIT / CELL,
                                    terrain->spawns[0].at.y / UNIT / CELL};
    while (depth > 0) {
        struct point at = stack[--depth];
        if (at.x < 3 || at.y < 3 || at.x >= COLUMNS - 3 || at.y >= ROWS - 3 ||
            reached[at.x][at.y] ||
            terrain_touches(terrain,
                            (struct circle){{at.x * CELL * UNIT, at.y * CELL * UNIT}, 20 * UNIT})) {
            continue;
        }
        reached[at.x][at.y] = true;
        for (int way = 0; way < 4; way++) {
            stack[depth++] = point_add(at, point_along(way * QUARTER_TURN, 1));
        }
    }
}

TEST(islands_cover_a_seventh_and_leave_all_spawn_points_clear_and_connected)
{
    for (uint32_t seed = 0; seed < 300; seed++) {
        struct terrain terrain;
        bool reached[COLUMNS][ROWS] = {0};
        terrain_generate(&terrain, &test_catalog()->rules,
                         &(struct game_options){.vehicle_count = 2 + (int)seed % 5}, seed);
        assert_true(terrain.size.x == 1440 * UNIT && terrain.size.y == 900 * UNIT);

        double area = 0;
        for (int i = 0; i < terrain.island_count; i++) {
            area += M_PI * pow(units(terrain.islands[i].radius), 2);
        }
        assert_between(1440 * 900 / 7.0, area - M_PI * pow(units(terrain.largest_radius), 2),
                       area + 1);

        flood(&terrain, reached);
        for (int i = 0; i < terrain.spawn_count; i++) {
            assert_false(
                terrain_touches(&terrain, (struct circle){terrain.spawns[i].at, 90 * UNIT}));
            assert_true(reached[terrain.spawns[i].at.x / UNIT / CELL]
                               [terrain.spawns[i].at.y / UNIT / CELL]);
        }
    }
}
