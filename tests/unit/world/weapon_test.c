/* The weapons outside classic rooms, an owner's tuning, and who works them in a one-seat tank. */
#include "room/sim/sight.h"
#include "tests/support/battle.h"

enum {
    DRIVER,
    GUNNER,
    COMMANDER,
    ENEMY = MAX_SEATS
};

/* The commander's mounts. */
enum {
    SMOKE,
    ARTILLERY
};

static const struct weapon *weapon(const char *id)
{
    const struct ruleset *rules = &test_catalog()->rules;
    return &rules->weapons[catalog_find_weapon(rules, id)];
}

static void load_at_once(struct battle *battle, int vehicle, int mount, const char *id)
{
    battle->vehicles[vehicle].mounts[mount] =
        (struct mount){.weapon = catalog_find_weapon(battle->arena.rules, id)};
}

static int damage_to(const struct battle *battle, int index)
{
    const struct vehicle *vehicle = &battle->vehicles[index];
    int whole = arena_preset(&battle->arena, vehicle)->hit_points;
    return battle_alive(battle, index) ? whole - vehicle->hit_points : whole;
}

/* 0 faces the side of 1 from 300 off, and its friend 2 and enemy 3 are out of the way. */
static struct battle *face_off(enum theatre theatre)
{
    struct battle *battle = battle_expanded(MODE_STANDARD, theatre, 4);
    battle_set_position(battle, 0, 300, 300, 0);
    battle_set_position(battle, 1, 600, 300, 90);
    battle_set_position(battle, 2, 60, 800, 0);
    battle_set_position(battle, 3, 1300, 800, 0);
    battle_order(battle, DRIVER, ORDER_SWIVEL, 0);
    battle_run(battle, 30 * TICKS_PER_S);
    return battle;
}

static void climb_in(struct battle *battle, int seat)
{
    battle_order(battle, seat, ORDER_BOARD, seat);
    battle_run(battle, 1);
}

static void call(struct battle *battle, int mount, int x, int y)
{
    climb_in(battle, COMMANDER);
    battle_order(battle, COMMANDER, ORDER_SELECT, mount);
    battle_order(battle, COMMANDER, ORDER_CALL,
                 order_place_of(&battle->arena.terrain, (struct point){x * UNIT, y * UNIT}));
    battle_run(battle, 1);
}

static void fire(struct battle *battle, int player, int mount, const char *id)
{
    load_at_once(battle, player / MAX_SEATS, mount, id);
    battle_order(battle, player, ORDER_SELECT, mount);
    battle_order(battle, player, ORDER_FIRE, 0);
    battle_run(battle, 1);
}

static bool is_seen(struct battle *battle, int vehicle, int side)
{
    struct sight sight;
    sight_survey(&sight, &battle->arena, battle->world);
    return sight_includes(sight.vehicles[vehicle], side);
}

TEST(a_shell_harms_enemies_beside_its_victim_and_a_solid_shot_does_not)
{
    for (int has_blast = 0; has_blast <= 1; has_blast++) {
        struct battle *battle = face_off(THEATRE_LAND);
        battle_set_position(battle, 2, 575, 262, 0);
        battle_set_position(battle, 3, 575, 338, 0);
        fire(battle, DRIVER, 0, has_blast ? "cannon-shell" : "cannon-shot");
        battle_run(battle, TICKS_PER_S);

        assert_true(damage_to(battle, 1) > damage_to(battle, 3));
        assert_int_equal(damage_to(battle, 3) > 0, has_blast);
        assert_int_equal(damage_to(battle, 2), 0);
    }
}

TEST(artillery_lands_after_its_warning_and_harms_less_toward_its_rim)
{
    struct battle *battle = face_off(THEATRE_LAND);
    int radius = weapon("artillery")->blast_radius / UNIT;
    battle_set_position(battle, 3, 600, 300 + radius - 10, 0);
    call(battle, ARTILLERY, 590, 300);
    battle_run(battle, weapon("artillery")->lifetime - 1);
    assert_int_equal(damage_to(battle, 1), 0);

    battle_run(battle, 1);
    assert_true(damage_to(battle, 1) > damage_to(battle, 3) && damage_to(battle, 3) > 0);

    /* It has to load again. */
    call(battle, ARTILLERY, 590, 300);
    assert_int_equal(battle->world->shot_count, 0);
}

TEST(artillery_spares_what_is_outside_its_blast_and_friends_unless_there_is_friendly_fire)
{
    for (int friendly_fire = 0; friendly_fire <= 1; friendly_fire++) {
        struct battle *battle = face_off(THEATRE_LAND);
        int radius = weapon("artillery")->blast_radius / UNIT;
        battle->arena.options.friendly_fire = friendly_fire;
        battle_set_position(battle, 2, 600, 300 + radius + 30, 0);
        call(battle, ARTILLERY, 600, 300 + radius + 30);
        battle_run(battle, weapon("artillery")->lifetime);
        assert_int_equal(damage_to(battle, 1), 0);
        assert_int_equal(damage_to(battle, 2) > 0, friendly_fire);
    }
}

TEST(a_call_beyond_reach_falls_short)
{
    struct battle *battle = face_off(THEATRE_LAND);
    call(battle, SMOKE, 1300, 300);
    assert_int_equal(battle->world->shot_count, 1);
    assert_between(point_distance(world_shots(battle->world)->at, battle->vehicles[0].motion.at),
                   weapon("smoke")->reach - UNIT, weapon("smoke")->reach + UNIT);
}

TEST(smoke_hides_each_from_the_other_until_it_clears_and_stops_no_shell)
{
    struct battle *battle = face_off(THEATRE_LAND);
    assert_true(is_seen(battle, 1, 0) && is_seen(battle, 0, 1));
    call(battle, SMOKE, 450, 300);
    assert_false(is_seen(battle, 1, 0) || is_seen(battle, 0, 1));

    battle_run(battle, weapon("smoke")->lifetime);
    assert_true(is_seen(battle, 1, 0) && is_seen(battle, 0, 1));
    assert_int_equal(damage_to(battle, 1), 0);

    battle_run(battle, weapon("smoke")->load_time);
    call(battle, SMOKE, 450, 300);
    assert_int_equal(battle->world->shot_count, 1);
    fire(battle, DRIVER, 0, "cannon-shot");
    battle_run(battle, TICKS_PER_S);
    assert_true(damage_to(battle, 1) > 0);
}

TEST(only_a_commander_names_a_waypoint_and_it_lapses)
{
    struct battle *battle = face_off(THEATRE_LAND);
    const struct vehicle *vehicle = &battle->vehicles[0];
    battle_order(battle, DRIVER, ORDER_WAYPOINT, 1234);
    climb_in(battle, COMMANDER);
    assert_false(vehicle_has_waypoint(vehicle, battle->world->tick));

    battle_order(battle, COMMANDER, ORDER_WAYPOINT, 1234);
    battle_run(battle, 1);
    assert_true(vehicle_has_waypoint(vehicle, battle->world->tick) && vehicle->waypoint == 1234);
    battle_run(battle, battle->arena.rules->expansion.waypoint_time);
    assert_false(vehicle_has_waypoint(vehicle, battle->world->tick));
}

TEST(a_decoy_draws_an_enemys_homing_torpedo_but_not_a_plain_one)
{
    static const struct {
        const char *torpedo;
        bool has_decoy;
        bool hits;
    } cases[] = {
        {"homing-torpedo", false, true}, {"homing-torpedo", true, false}, {"torpedo", true, true}};

    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct battle *battle = face_off(THEATRE_SEA);
        if (cases[i].has_decoy) {
            battle_set_position(battle, 1, 520, 420, 90);
            fire(battle, ENEMY, AFT, "decoy");
            battle_set_position(battle, 1, 600, 300, 90);
        }
        fire(battle, DRIVER, FORE, cases[i].torpedo);
        battle_run(battle, 12 * TICKS_PER_S);
        assert_int_equal(damage_to(battle, 1) > 0, cases[i].hits);
    }
}

TEST(a_depth_charge_waits_for_its_fuse_and_then_harms_a_pursuer_without_touching_it)
{
    struct battle *battle = face_off(THEATRE_SEA);
    battle_set_position(battle, 1, 210, 300, 0);
    fire(battle, DRIVER, AFT, "depth-charge");
    battle_run(battle, weapon("depth-charge")->lifetime - 1);
    assert_int_equal(damage_to(battle, 1), 0);
    battle_run(battle, 1);
    assert_true(damage_to(battle, 1) > 0);
    assert_int_equal(damage_to(battle, 0) + damage_to(battle, 3), 0);
}

TEST(tuning_changes_damage_speed_and_loading)
{
    const struct weapon *torpedo = weapon("torpedo");
    struct battle *battle = face_off(THEATRE_SEA);
    battle->arena.options.tuning = (struct tuning){.damage = -50, .speed = 100, .loading = 50};
    fire(battle, DRIVER, FORE, "torpedo");
    assert_int_equal(world_shots(battle->world)->speed, 2 * torpedo->speed);
    assert_int_equal(battle->vehicles[0].mounts[FORE].ready_tick - battle->world->tick,
                     torpedo->load_time * 3 / 2);
    battle_run(battle, 5 * TICKS_PER_S);
    assert_int_equal(damage_to(battle, 1), torpedo->damage / 2);
}

TEST(a_lone_driver_works_the_gun_slowly_until_a_gunner_climbs_in)
{
    struct battle *battle = face_off(THEATRE_LAND);
    const struct mount *gun = &battle->vehicles[0].mounts[0];
    fire(battle, DRIVER, 0, "cannon-shot");
    assert_true(gun->ready_tick - battle->world->tick > weapon("cannon-shot")->load_time);

    battle_order(battle, GUNNER, ORDER_CLIMB, 0);
    battle_run(battle, 5 * TICKS_PER_S);
    fire(battle, DRIVER, 0, "cannon-shot");
    assert_int_equal(battle->world->shot_count, 0);
    fire(battle, GUNNER, 0, "cannon-shot");
    assert_int_equal(gun->ready_tick - battle->world->tick, weapon("cannon-shot")->load_time);
}

TEST(a_swivelled_turret_turns_with_the_hull_and_one_on_a_bearing_does_not)
{
    struct battle *battle = face_off(THEATRE_LAND);
    const struct seat *turret = &battle->vehicles[0].seats[GUNNER];
    battle_order(battle, DRIVER, ORDER_SWIVEL, 30 * DEGREE);
    battle_order(battle, DRIVER, ORDER_HEADING, QUARTER_TURN);
    battle_run(battle, 5 * TICKS_PER_S);
    assert_int_equal(turret->bearing, QUARTER_TURN + 30 * DEGREE);

    battle_order(battle, DRIVER, ORDER_BEARING, 10 * DEGREE);
    battle_order(battle, DRIVER, ORDER_HEADING, HALF_TURN);
    battle_run(battle, 5 * TICKS_PER_S);
    assert_int_equal(turret->bearing, 10 * DEGREE);
}
