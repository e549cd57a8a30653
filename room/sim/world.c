#include "room/sim/world.h"

#include <string.h>

void arena_follow(struct arena *arena, const struct world *world)
{
    if (arena->terrain.spawn_count == 0 || arena->terrain.seed != world->map_seed) {
        terrain_generate(&arena->terrain, arena->rules, &arena->options, world->map_seed);
    }
}

size_t world_size_with_shots(int vehicle_count, int shot_count)
{
    return offsetof(struct world, vehicles) + (size_t)vehicle_count * sizeof(struct vehicle) +
           (size_t)shot_count * sizeof(struct shot);
}

size_t world_size(int vehicle_count)
{
    size_t size = world_size_with_shots(vehicle_count, vehicle_count * SHOTS_PER_VEHICLE);

    /* Rounded up, so that worlds can lie end to end. */
    size_t alignment = _Alignof(struct world);
    return (size + alignment - 1) / alignment * alignment;
}

void world_init(struct world *world, const struct game_options *options)
{
    world->vehicle_count = (uint16_t)options->vehicle_count;
    world->is_expanded = options->is_expanded;
    world_clear(world, world, 0);
}

void world_clear(struct world *world, const struct world *like, int32_t tick)
{
    uint16_t vehicle_count = like->vehicle_count;
    bool is_expanded = like->is_expanded;
    memset(world, 0, world_size_with_shots(vehicle_count, 0));
    world->vehicle_count = vehicle_count;
    world->is_expanded = is_expanded;
    world->tick = tick;

    for (int v = 0; v < vehicle_count; v++) {
        for (int s = 0; s < MAX_SEATS; s++) {
            world->vehicles[v].seats[s].player = NOBODY;
        }
    }
}

void world_copy(struct world *to, const struct world *from)
{
    memcpy(to, from, world_size_with_shots(from->vehicle_count, from->shot_count));
}

bool world_find_seat(const struct world *world, player_index player, int *vehicle, int *seat)
{
    for (int v = 0; v < world->vehicle_count && player != NOBODY; v++) {
        for (int s = 0; s < MAX_SEATS; s++) {
            if (world->vehicles[v].seats[s].player == player) {
                *vehicle = v;
                *seat = s;
                return true;
            }
        }
    }
    return false;
}

vehicle_set world_survivors(const struct world *world)
{
    vehicle_set living = 0;
    for (int i = 0; i < world->vehicle_count; i++) {
        if (world->vehicles[i].state == VEHICLE_ALIVE) {
            living |= vehicle_bit(i);
        }
    }
    return living;
}

int world_count_living_sides(const struct world *world)
{
    uint32_t sides = 0;
    for (int i = 0; i < world->vehicle_count; i++) {
        if (world->vehicles[i].state == VEHICLE_ALIVE) {
            sides |= UINT32_C(1) << world->vehicles[i].side;
        }
    }
    return __builtin_popcount(sides);
}
