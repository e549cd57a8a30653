#include "room/sim/round.h"

#include <string.h>

#include "room/sim/arena/random.h"
#include "room/sim/mode.h"
#include "room/sim/vehicle.h"

enum {
    /* Beyond this, one spawn point is as safe as another, and chance picks among them. */
    SAFE_DISTANCE = 300 * UNIT,
    /* Ends a match without a round limit after more than a year, long before a tick overflows. */
    LAST_ROUND_TICK = 1 << 30,
};

static void enter_phase(struct world *world, enum phase phase, int32_t ticks)
{
    world->phase = (uint8_t)phase;
    world->phase_ends_tick = world->tick + ticks;
}

void round_admit(struct world *world, const struct arena *arena, int vehicle)
{
    struct vehicle *admitted = &world->vehicles[vehicle];
    vehicle_spawn(admitted, arena, world->tick, arena->terrain.spawns[vehicle]);
    admitted->frags = 0;
    if (arena->options.is_expanded && mode_get(arena->options.mode)->respawns) {
        admitted->shield_ends_tick = world->tick + arena->rules->modes.respawn_shield;
    }
    if (world_count_living_sides(world) > 1) {
        world->contested = true;
    }
}

static void begin_round(struct world *world, struct arena *arena)
{
    arena_follow(arena, world);
    world->round++;
    world->shot_count = 0;
    world->volcano_erupts_tick = 0;
    world->contested = false;
    memset(world->zones, 0, sizeof world->zones);
    memset(world->side_points, 0, sizeof world->side_points);

    for (int i = 0; i < world->vehicle_count; i++) {
        if (vehicle_has_crew(&world->vehicles[i])) {
            round_admit(world, arena, i);
        } else if (arena->options.is_expanded) {
            world->vehicles[i].frags = 0;
        }
    }

    if (arena->options.freeze_ticks > 0) {
        enter_phase(world, PHASE_FREEZE, arena->options.freeze_ticks);
    } else {
        enter_phase(world, PHASE_PLAY, arena->options.round_ticks);
    }
}

void round_begin_match(struct world *world, struct arena *arena, uint32_t map_seed,
                       uint64_t secret_seed)
{
    world->map_seed = map_seed;
    world->secret_random = secret_seed;
    begin_round(world, arena);
}

static void end_round(struct step *step)
{
    struct world *world = step->world;
    step_report(step, (struct event){.kind = EVENT_ROUND_OVER,
                                     .outcome = mode_outcome(step->arena, world)});
    step->surprises = UINT32_MAX;

    if (world->round == step->arena->options.rounds || world->tick >= LAST_ROUND_TICK) {
        enter_phase(world, PHASE_OVER, 0);
        return;
    }

    /* Each map's seed comes from the one before, so that it says nothing about the secret one. */
    uint64_t maps = world->map_seed;
    world->map_seed = (uint32_t)random_next(&maps);
    begin_round(world, step->arena);
}

/* How far the nearest hull or weapon is, squared. */
static int64_t safety_at(const struct world *world, struct point at)
{
    int64_t least = (int64_t)SAFE_DISTANCE * SAFE_DISTANCE;
    for (int i = 0; i < world->vehicle_count; i++) {
        int64_t distance = point_distance_squared(at, world->vehicles[i].motion.at);
        least = world->vehicles[i].state == VEHICLE_ALIVE && distance < least ? distance : least;
    }
    for (int i = 0; i < world->shot_count; i++) {
        int64_t distance = point_distance_squared(at, world_shots(world)[i].at);
        least = distance < least ? distance : least;
    }
    return least;
}

static void respawn(struct step *step, struct vehicle *vehicle)
{
    struct world *world = step->world;
    const struct terrain *terrain = &step->arena->terrain;
    int first = random_between(&world->secret_random, 0, terrain->spawn_count - 1);
    const struct game_options *options = &step->arena->options;
    bool keeps_to_own_end = options->is_expanded && options->teams;
    int safest = first;
    int64_t best_safety = -1;

    for (int i = 0; i < terrain->spawn_count; i++) {
        int candidate = (first + i) % terrain->spawn_count;
        int64_t safety = safety_at(world, terrain->spawns[candidate].at);
        bool is_own_end = options_side_of_point(true, candidate) == vehicle->side &&
                          (candidate < world->vehicle_count || candidate < USUAL_SPAWN_POINTS);
        if (safety > best_safety && (!keeps_to_own_end || is_own_end)) {
            safest = candidate;
            best_safety = safety;
        }
    }

    vehicle_spawn(vehicle, step->arena, world->tick, terrain->spawns[safest]);
    vehicle->shield_ends_tick = world->tick + step->arena->rules->modes.respawn_shield;
}

static void respawn_wrecks(struct step *step)
{
    struct world *world = step->world;
    for (int i = 0; i < world->vehicle_count; i++) {
        if (world->vehicles[i].state == VEHICLE_WRECKED &&
            world->tick >= world->vehicles[i].returns_tick) {
            respawn(step, &world->vehicles[i]);
        }
    }
}

static void apply_mode(struct step *step, const struct mode_design *mode)
{
    struct world *world = step->world;
    if (mode->respawns) {
        respawn_wrecks(step);
    }

    bool time_is_up = world->tick >= world->phase_ends_tick;
    if (world->phase == PHASE_AFTERMATH) {
        if (time_is_up) {
            end_round(step);
        }
    } else if (time_is_up || (mode->is_decided != NULL && mode->is_decided(step->arena, world))) {
        if (mode->has_aftermath) {
            enter_phase(world, PHASE_AFTERMATH, step->arena->rules->modes.aftermath);
        } else {
            end_round(step);
        }
    }
}

void round_call_off(struct world *world, int32_t ticks)
{
    if (world->phase == PHASE_PLAY) {
        enter_phase(world, PHASE_AFTERMATH, ticks);
    }
}

void round_advance(struct step *step)
{
    struct world *world = step->world;
    if (world->phase == PHASE_FREEZE) {
        if (world->tick >= world->phase_ends_tick) {
            enter_phase(world, PHASE_PLAY, step->arena->options.round_ticks);
        }
    } else if (world->phase != PHASE_OVER && !step->predicting) {
        apply_mode(step, mode_get(step->arena->options.mode));
    }
}
