/* Tanks, seats, teams, sight, and the sea's room options. */
#include "room/sim/mode.h"
#include "room/sync/snapshot.h"
#include "room/sync/view.h"
#include "tests/support/battle.h"

enum {
    DRIVER,
    GUNNER,
    COMMANDER,
    ENEMY = MAX_SEATS
};

static struct land_map *field;

/* Three crewed medium tanks in an empty field: 0 and 2 are one team, and 0 faces 1 from 300 off. */
static struct battle *skirmish(void)
{
    static const char *const presets[] = {"granite-2-medium", "granite-2-medium",
                                          "granite-2-medium"};
    struct battle *battle = battle_of_crews(
        (struct game_options){
            .theatre = THEATRE_LAND, .teams = true, .round_ticks = 9000, .vehicle_count = 3},
        1, presets, (const int[]){3, 3, 3});
    field = test_alloc(sizeof *field);
    field->columns = field->rows = 100;
    battle->arena.terrain.land = field;
    battle->arena.terrain.size = (struct point){100 * TILE_SIZE, 100 * TILE_SIZE};
    battle_set_position(battle, 0, 220, 420, 0);
    battle_set_position(battle, 1, 520, 420, 180);
    battle_set_position(battle, 2, 3500, 3500, 0);
    battle_order(battle, GUNNER, ORDER_BEARING, 0);
    battle_run(battle, 100);
    return battle;
}

static int damage_dealt(struct battle *battle, int victim)
{
    int before = battle->vehicles[victim].hit_points;
    battle_order(battle, GUNNER, ORDER_FIRE, 0);
    battle_run(battle, 100);
    return before - battle->vehicles[victim].hit_points;
}

static bool is_seen(struct battle *battle, int vehicle)
{
    struct sight sight;
    sight_survey(&sight, &battle->arena, battle->world);
    return sight_includes(sight.vehicles[vehicle], 0);
}

TEST(each_seat_gives_only_its_own_orders_and_the_turret_keeps_its_bearing)
{
    struct battle *battle = skirmish();
    battle_order(battle, GUNNER, ORDER_THROTTLE, 1);
    battle_order(battle, DRIVER, ORDER_FIRE, 0);
    battle_order(battle, COMMANDER, ORDER_BEARING, QUARTER_TURN);
    battle_order(battle, DRIVER, ORDER_HEADING, HALF_TURN);
    battle_run(battle, 90);
    assert_true(battle->vehicles[0].motion.speed == 0 &&
                battle->vehicles[0].motion.heading == HALF_TURN);
    assert_int_equal(battle->vehicles[1].hit_points, 125);
    assert_true(damage_dealt(battle, 1) > 0);
}

TEST(armour_is_thick_in_front_and_thin_behind_and_guns_reload_by_themselves)
{
    struct battle *battle = skirmish();
    assert_int_equal(damage_dealt(battle, 1), 28);
    battle_set_position(battle, 1, 520, 420, 90);
    assert_int_equal(damage_dealt(battle, 1), 33);
    battle_set_position(battle, 1, 520, 420, 0);
    assert_int_equal(damage_dealt(battle, 1), 39);

    battle_order(battle, GUNNER, ORDER_SELECT, 1);
    assert_int_equal(damage_dealt(battle, 1), 2);
    battle_order(battle, GUNNER, ORDER_SELECT, 0);
    damage_dealt(battle, 1);
    assert_true(battle->deaths[1] == 1 && battle->vehicles[0].frags == 1);
}

TEST(walls_water_and_tanks_stop_a_tank_without_harm_and_only_walls_stop_shells)
{
    for (enum tile tile = TILE_FOREST; tile <= TILE_WALL; tile++) {
        struct battle *battle = skirmish();
        field->tiles[10][9] = tile;
        assert_int_equal(damage_dealt(battle, 1) > 0, tile != TILE_WALL);
        battle_order(battle, DRIVER, ORDER_THROTTLE, 1);
        battle_run(battle, 200);
        assert_between(battle->vehicles[0].motion.at.x / (double)UNIT,
                       tile == TILE_FOREST ? 480 : 338, tile == TILE_FOREST ? 486 : 343);
        assert_int_equal(battle->vehicles[0].hit_points, 125);
    }
}

TEST(friendly_fire_is_an_option_and_never_scores)
{
    struct battle *battle = skirmish();
    battle_set_position(battle, 2, 380, 420, 0);
    assert_int_equal(damage_dealt(battle, 2), 0);
    battle->arena.options.friendly_fire = true;
    battle->vehicles[2].hit_points = 1;
    assert_int_equal(damage_dealt(battle, 2), 1);
    assert_int_equal(battle->vehicles[0].frags, 0);
}

TEST(a_round_between_teams_ends_when_one_side_is_left)
{
    struct battle *battle = skirmish();
    battle->vehicles[1].hit_points = 1;
    damage_dealt(battle, 1);
    battle_run(battle, 10);
    assert_int_equal(battle->winners, vehicle_bit(0) | vehicle_bit(2));
}

TEST(a_hop_needs_an_empty_seat_and_takes_a_second)
{
    struct battle *battle = skirmish();
    battle_order(battle, DRIVER, ORDER_HOP, GUNNER);
    battle_order(battle, GUNNER, ORDER_LEAVE, 0);
    battle_run(battle, 1);
    assert_int_equal(battle->vehicles[0].seats[DRIVER].player, DRIVER);

    battle_order(battle, DRIVER, ORDER_HOP, GUNNER);
    battle_run(battle, 29);
    for (int shots = 0; shots <= 1; shots++) {
        battle_order(battle, DRIVER, ORDER_FIRE, 0);
        battle_run(battle, 1);
        assert_int_equal(battle->world->shot_count, shots);
    }
}

TEST(sight_is_limited_by_distance_walls_and_forest_and_shared_by_crew_and_team)
{
    struct battle *battle = skirmish();
    battle_set_position(battle, 1, 900, 420, 0);
    assert_true(is_seen(battle, 1));
    battle->vehicles[0].seats[COMMANDER].player = NOBODY;
    assert_false(is_seen(battle, 1));

    battle_set_position(battle, 1, 520, 420, 0);
    field->tiles[10][9] = TILE_WALL;
    assert_false(is_seen(battle, 1));
    field->tiles[10][9] = TILE_WATER;
    assert_true(is_seen(battle, 1));
    field->tiles[10][13] = TILE_FOREST;
    assert_false(is_seen(battle, 1));
    battle_set_position(battle, 2, 520, 510, 0);
    assert_true(is_seen(battle, 1));
}

TEST(a_commander_marks_only_what_the_crew_sees_and_the_mark_outlasts_the_sight)
{
    struct battle *battle = skirmish();
    battle_order(battle, GUNNER, ORDER_MARK, 1);
    battle_run(battle, 1);
    field->tiles[10][9] = TILE_WALL;
    battle_order(battle, COMMANDER, ORDER_MARK, 1);
    battle_run(battle, 1);
    assert_false(is_seen(battle, 1));

    field->tiles[10][9] = TILE_OPEN;
    battle_order(battle, COMMANDER, ORDER_MARK, 1);
    battle_run(battle, 1);
    field->tiles[10][9] = TILE_WALL;
    battle_run(battle, 179);
    assert_true(is_seen(battle, 1));
    battle_run(battle, 1);
    assert_false(is_seen(battle, 1));
}

static void free_stream(void *stream)
{
    snapshot_stream_destroy(stream);
}

static struct snapshot_stream *new_stream(int vehicles)
{
    struct snapshot_stream *stream = test_alloc(sizeof *stream);
    snapshot_stream_init(stream);
    stream->thins_far = true;
    test_defer(free_stream, stream);
    return stream;
}

/* For player 0, who acknowledges each at once. */
static struct payload snapshot_of(struct battle *battle, struct snapshot_stream *stream,
                                  const struct sight *sight)
{
    uint8_t *bytes = test_alloc(MAX_PAYLOAD);
    struct world *view = test_alloc(world_size(battle->world->vehicle_count));
    view_build(view, battle->world, sight, DRIVER);
    size_t size = snapshot_write(stream, battle->world->tick, view, &(struct receipt){0},
                                 test_alloc(world_size(view->vehicle_count)), bytes);
    snapshot_acknowledge(stream, (uint16_t)battle->world->tick);
    return (struct payload){bytes, size, battle->world->tick};
}

TEST(two_worlds_that_differ_only_in_a_hidden_enemy_give_the_same_snapshots)
{
    struct battle *battles[] = {skirmish(), skirmish()};
    struct snapshot_stream *streams[] = {new_stream(3), new_stream(3)};
    battle_set_position(battles[0], 1, 2000, 420, 0);
    battle_set_position(battles[1], 1, 300, 2000, 77);
    battles[1]->vehicles[1].hit_points = 9;
    battles[1]->world->secret_random++;

    for (int tick = 0; tick <= 300; tick++) {
        struct payload payloads[2];
        battle_order(battles[1], ENEMY + tick / 100 % 2, tick % 7 == 0 ? ORDER_RUDDER : ORDER_FIRE,
                     1);
        if (tick == 150) {
            battle_order(battles[1], ENEMY + COMMANDER, ORDER_SWAP, ENEMY);
        }
        if (tick == 300) {
            battle_set_position(battles[1], 1, 500, 500, 0);
        }

        for (int i = 0; i < 2; i++) {
            struct sight sight;
            battle_order(battles[i], GUNNER, ORDER_FIRE, 0);
            battle_run(battles[i], 1);
            sight_survey(&sight, &battles[i]->arena, battles[i]->world);
            payloads[i] = snapshot_of(battles[i], streams[i], &sight);
        }

        /* At the last it drives into view, which shows that this test can tell. */
        bool same = payloads[0].size == payloads[1].size &&
                    memcmp(payloads[0].bytes, payloads[1].bytes, payloads[0].size) == 0;
        assert_int_equal(same, tick < 300);
    }
    assert_true(battles[1]->world->next_serial > battles[0]->world->next_serial);
}

TEST(a_world_too_large_for_one_snapshot_arrives_nearest_first_and_then_whole)
{
    struct battle *battle = battle_on_map((struct game_options){.large_ocean = true,
                                                                .round_ticks = 9000,
                                                                .vehicle_count = MAX_VEHICLES},
                                          1);
    struct snapshot_stream *sender = new_stream(MAX_VEHICLES);
    struct snapshot_stream *receiver = new_stream(MAX_VEHICLES);
    struct world *view = test_alloc(world_size(MAX_VEHICLES));
    for (int i = 0; i < 3 * MAX_VEHICLES; i++) {
        battle_fire(battle, i % MAX_VEHICLES, FORE, MINE);
    }
    world_clear(view, battle->world, 0);

    for (int count = 0; count < 8; count++) {
        struct receipt receipt;
        struct payload payload = snapshot_of(battle, sender, NULL);
        assert_true(snapshot_read(receiver, &payload, battle->arena.rules, view, &receipt));
        assert_int_equal(view->vehicles[1].motion.at.x, battle->vehicles[1].motion.at.x);
        assert_true(count > 0 || view->shot_count < battle->world->shot_count);
        battle_run(battle, 1);
    }
    assert_int_equal(view->shot_count, battle->world->shot_count);
    assert_int_equal(view->vehicles[16].motion.at.x, battle->vehicles[16].motion.at.x);
}

TEST(with_hit_points_a_submarine_takes_two_torpedoes)
{
    struct battle *battle = battle_new(MODE_STANDARD, 2);
    battle->arena.options.hit_points = true;
    battle_set_position(battle, 0, 300, 450, 0);
    battle_set_position(battle, 1, 500, 450, 0);
    for (int hits = 1; hits <= 2; hits++) {
        battle_fire(battle, 0, FORE, TORPEDO);
        battle_run(battle, 30);
        assert_int_equal(battle->deaths[1], hits - 1);
    }
}

TEST(a_volcano_bubbles_for_two_seconds_and_then_sinks_what_is_near)
{
    struct battle *battle = battle_new(MODE_STANDARD, 2);
    battle->arena.options.volcanoes = true;
    battle_run(battle, 150);
    battle->world->volcano =
        point_add(battle->vehicles[0].motion.at, (struct point){100 * UNIT, 0});
    battle_run(battle, 59);
    assert_true(battle_alive(battle, 0));
    battle_run(battle, 1);
    assert_true(battle->deaths[0] == 1 && battle->causes[0] == CAUSE_VOLCANO &&
                battle_alive(battle, 1));
}

static int land_percent(struct game_options options)
{
    struct terrain *terrain = &battle_on_map(options, 5)->arena.terrain;
    int land = 0;
    for (int i = 0; i < 10000; i++) {
        land += terrain_touches(terrain, (struct circle){{terrain->size.x / 100 * (i % 100),
                                                          terrain->size.y / 100 * (i / 100)},
                                                         1});
    }
    for (int i = 0; i < terrain->spawn_count; i++) {
        assert_false(terrain_touches(terrain, (struct circle){terrain->spawns[i].at, 80 * UNIT}));
    }
    return land / 100;
}

TEST(island_cover_coasts_and_the_large_ocean_follow_their_options)
{
    assert_int_equal(land_percent((struct game_options){.vehicle_count = 6, .cover = COVER_NONE}),
                     0);
    assert_between(land_percent((struct game_options){.vehicle_count = 6, .cover = COVER_SPARSE}),
                   7, 10);
    assert_between(land_percent((struct game_options){.vehicle_count = 6, .cover = COVER_DENSE}),
                   16, 23);
    assert_between(
        land_percent((struct game_options){.vehicle_count = 6, .coastlines = true, .teams = true}),
        8, 14);
    assert_between(land_percent((struct game_options){.vehicle_count = 32, .large_ocean = true}),
                   13, 15);
}
