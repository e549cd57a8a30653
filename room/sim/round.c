#include "room/sim/round.h"

#include "room/sim/random.h"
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

vehicle_set round_survivors(const struct world *world)
{
    vehicle_set living = 0;
    for (int i = 0; i < world->vehicle_count; i++) {
        living |= world->vehicles[i].state == VEHICLE_ALIVE ? vehicle_bit(i) : 0;
    }
    return living;
}

static int count_living_sides(const struct world *world)
{
    uint32_t sides = 0;
    for (int i = 0; i < world->vehicle_count; i++) {
        sides |=
            world->vehicles[i].state == VEHICLE_ALIVE ? UINT32_C(1) << world->vehicles[i].side : 0;
    }
    return __builtin_popcount(sides);
}

void round_admit(struct world *world, const struct arena *arena, int vehicle)
{
    struct vehicle *admitted = &world->vehicles[vehicle];
    vehicle_spawn(admitted, arena, world->tick, arena->terrain.spawns[vehicle]);
    admitted->frags = 0;
    world->contested |= count_living_sides(world) > 1;
}

static void begin_round(struct world *world, struct arena *arena)
{
    arena_follow(arena, world);
    world->round++;
    world->shot_count = 0;
    world->volcano_erupts_tick = 0;
    world->contested = false;

    for (int i = 0; i < world->vehicle_count; i++) {
        if (vehicle_has_crew(&world->vehicles[i])) {
            round_admit(world, arena, i);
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

static void end_round(struct step *step, vehicle_set winners)
{
    struct world *world = step->world;
    step_report(step, (struct event){.kind = EVENT_ROUND_OVER, .winners = winners});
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
    int safest = first;

    for (int i = 1; i < terrain->spawn_count; i++) {
        int candidate = (first + i) % terrain->spawn_count;
        if (safety_at(world, terrain->spawns[candidate].at) >
            safety_at(world, terrain->spawns[safest].at)) {
            safest = candidate;
        }
    }

    vehicle_spawn(vehicle, step->arena, world->tick, terrain->spawns[safest]);
    vehicle->shield_ends_tick = world->tick + step->arena->rules->modes.respawn_shield;
}

/* A round in which nobody scored has no winner. */
static vehicle_set most_frags(const struct world *world)
{
    int frags[MAX_VEHICLES] = {0};
    int most = 1;
    for (int i = 0; i < world->vehicle_count; i++) {
        const struct vehicle *vehicle = &world->vehicles[i];
        frags[vehicle->side] += vehicle->state != VEHICLE_ABSENT ? vehicle->frags : 0;
        most = frags[vehicle->side] > most ? frags[vehicle->side] : most;
    }

    vehicle_set winners = 0;
    for (int i = 0; i < world->vehicle_count; i++) {
        winners |= frags[world->vehicles[i].side] == most ? vehicle_bit(i) : 0;
    }
    return winners & round_survivors(world);
}

static void play_deathmatch(struct step *step)
{
    struct world *world = step->world;
    for (int i = 0; i < world->vehicle_count; i++) {
        if (world->vehicles[i].state == VEHICLE_WRECKED) {
            respawn(step, &world->vehicles[i]);
        }
    }

    if (world->tick >= world->phase_ends_tick) {
        end_round(step, most_frags(world));
    }
}

static void play_standard(struct step *step)
{
    struct world *world = step->world;
    bool time_is_up = world->tick >= world->phase_ends_tick;

    if (world->phase == PHASE_AFTERMATH) {
        if (time_is_up) {
            end_round(step, round_survivors(world));
        }
    } else if (time_is_up || count_living_sides(world) <= (world->contested ? 1 : 0)) {
        enter_phase(world, PHASE_AFTERMATH, step->arena->rules->modes.aftermath);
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
        if (step->arena->options.mode == MODE_DEATHMATCH) {
            play_deathmatch(step);
        } else {
            play_standard(step);
        }
    }
}
