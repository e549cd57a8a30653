#include "tests/support/battle.h"

#include "room/sim/round.h"

static struct battle *empty_battle(struct game_options options)
{
    struct battle *battle = test_alloc(sizeof *battle);
    battle->arena = (struct arena){.rules = &test_catalog()->rules, .options = options};
    battle->world = test_alloc(world_size(options.vehicle_count));
    battle->vehicles = battle->world->vehicles;
    battle->events.events =
        test_alloc((size_t)event_limit_per_step(options.vehicle_count) * sizeof(struct event));

    world_init(battle->world, &options);
    return battle;
}

struct battle *battle_of_crews(struct game_options options, uint32_t seed,
                               const char *const *presets, const int *crew_sizes)
{
    struct battle *battle = empty_battle(options);
    for (int i = 0; i < options.vehicle_count; i++) {
        int preset = catalog_find_preset(battle->arena.rules, presets[i]);
        assert_true(preset >= 0);
        battle->vehicles[i].preset = (preset_id)preset;
        battle->vehicles[i].side = (uint8_t)options_side_of_point(options.teams, i);
        for (int seat = 0;
             seat < MIN(crew_sizes[i], battle->arena.rules->presets[preset].seat_count); seat++) {
            battle->vehicles[i].seats[seat].player = (player_index)(i * MAX_SEATS + seat);
        }
    }
    round_begin_match(battle->world, &battle->arena, seed, seed);
    return battle;
}

struct battle *battle_on_map(struct game_options options, uint32_t seed)
{
    struct battle *battle = empty_battle(options);
    for (int i = 0; i < options.vehicle_count; i++) {
        battle->vehicles[i].preset = battle->arena.rules->classic_preset;
        battle->vehicles[i].side = (uint8_t)i;
        battle->vehicles[i].seats[0].player = (player_index)i;
    }
    round_begin_match(battle->world, &battle->arena, seed, seed);
    return battle;
}

struct battle *battle_new(enum mode mode, int vehicle_count)
{
    struct battle *battle = battle_on_map((struct game_options){.mode = mode,
                                                                .round_ticks = 120 * TICKS_PER_S,
                                                                .vehicle_count = vehicle_count},
                                          1);
    battle->arena.terrain.island_count = 0;
    terrain_index_islands(&battle->arena.terrain);
    return battle;
}

struct battle *battle_expanded(enum mode mode, enum theatre theatre, int vehicle_count)
{
    const struct ruleset *rules = &test_catalog()->rules;
    const char *presets[MAX_VEHICLES] = {0};
    int crew_sizes[MAX_VEHICLES] = {0};
    for (int i = 0; i < vehicle_count; i++) {
        presets[i] = rules->presets[rules->expansion.lineups[theatre].presets[0]].id;
        crew_sizes[i] = 1;
    }

    struct game_options options = {.mode = mode,
                                   .round_ticks = 600 * TICKS_PER_S,
                                   .vehicle_count = vehicle_count,
                                   .teams = true,
                                   .is_expanded = true,
                                   .has_zones = mode_get(mode)->has_zones,
                                   .theatre = theatre,
                                   .map = rules->expansion.lineups[THEATRE_LAND].maps[0],
                                   .cover = COVER_NONE,
                                   .hit_points = true};
    struct battle *battle = battle_of_crews(options, 1, presets, crew_sizes);
    for (int i = 0; i < vehicle_count; i++) {
        battle->vehicles[i].shield_ends_tick = 0;
    }

    if (theatre == THEATRE_LAND) {
        struct land_map *field = test_alloc(sizeof *field);
        *field = *battle->arena.terrain.land;
        memset(field->tiles, 0, sizeof field->tiles);
        battle->arena.terrain.land = field;
    }
    return battle;
}

void battle_set_position(struct battle *battle, int vehicle, int x, int y, int degrees)
{
    struct motion *motion = &battle->vehicles[vehicle].motion;
    motion->at = (struct point){x * UNIT, y * UNIT};
    motion->heading = (int16_t)angle_wrap(degrees * DEGREE);
    motion->heading_goal = motion->heading;
}

void battle_add_island(struct battle *battle, int x, int y, int radius)
{
    struct terrain *terrain = &battle->arena.terrain;
    terrain->islands[terrain->island_count++] =
        (struct circle){{x * UNIT, y * UNIT}, radius * UNIT};
    terrain_index_islands(terrain);
}

void battle_order(struct battle *battle, int player, enum order_kind kind, int value)
{
    battle->orders[battle->order_count++] = (struct order){
        .value = (int16_t)value, .kind = (uint8_t)kind, .player = (player_index)player};
}

void battle_run(struct battle *battle, int ticks)
{
    for (; ticks > 0; ticks--) {
        battle->events.count = 0;
        step_run(&(struct step){.world = battle->world,
                                .arena = &battle->arena,
                                .events = &battle->events},
                 battle->orders, battle->order_count);
        battle->order_count = 0;

        for (const struct event *event = battle->events.events;
             event < battle->events.events + battle->events.count; event++) {
            if (event->kind == EVENT_DESTROYED) {
                battle->deaths[event->victim]++;
                battle->causes[event->victim] = event->cause;
            } else if (event->kind == EVENT_ROUND_OVER) {
                battle->rounds_over++;
                battle->winners = event->outcome.winners;
                battle->winning_side = event->outcome.winning_side;
            }
        }
    }
}

struct shot *battle_fire(struct battle *battle, int vehicle, int tube, int weapon)
{
    struct vehicle *firing = &battle->vehicles[vehicle];
    firing->mounts[tube].weapon =
        arena_preset(&battle->arena, firing)->mounts[tube].weapons[weapon];
    firing->mounts[tube].ready_tick = 0;
    battle_order(battle, vehicle, ORDER_SELECT, tube);
    battle_order(battle, vehicle, ORDER_FIRE, 0);
    battle_run(battle, 1);
    return &world_shots(battle->world)[MAX(battle->world->shot_count - 1, 0)];
}
