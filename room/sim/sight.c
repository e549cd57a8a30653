#include "room/sim/sight.h"

enum {
    GRID_SIZE = 16,
    LOOK_STEP = TILE_SIZE / 2
};

/* For each cell of the map, the vehicles whose range could reach into it. */
struct eyes {
    int32_t cell_size;
    vehicle_set cells[GRID_SIZE][GRID_SIZE];
};

int32_t sight_range(const struct preset *preset, const struct vehicle *vehicle)
{
    int32_t range = 0;
    for (int i = 0; i < preset->seat_count; i++) {
        range = vehicle->seats[i].player != NOBODY && preset->seats[i].sight > range
                    ? preset->seats[i].sight
                    : range;
    }
    return range;
}

static bool line_is_clear(const struct arena *arena, struct point from, struct point to)
{
    const struct terrain *terrain = &arena->terrain;
    int32_t length = point_distance(from, to);
    int32_t forest_left = arena->rules->modes.forest_sight;
    if (length > forest_left && terrain_tile(terrain, to) == TILE_FOREST) {
        return false;
    }

    int steps = length / LOOK_STEP + 1;
    for (int i = 1; i < steps; i++) {
        enum tile tile = terrain_tile(terrain, point_between(from, to, i, steps));
        forest_left -= tile == TILE_FOREST ? length / steps : 0;
        if (tile == TILE_WALL || forest_left < 0) {
            return false;
        }
    }
    return true;
}

bool sight_reaches(const struct arena *arena, const struct vehicle *vehicle, struct point location)
{
    if (!options_limit_sight(&arena->options)) {
        return true;
    }
    return point_within(vehicle->motion.at, location,
                        sight_range(arena_preset(arena, vehicle), vehicle)) &&
           (arena->terrain.land == NULL || line_is_clear(arena, vehicle->motion.at, location));
}

/* One sees as far into smoke as into forest. */
static bool is_behind_smoke(const struct arena *arena, const struct world *world, struct point from,
                            struct point to)
{
    if (!world->is_expanded || point_within(from, to, arena->rules->modes.forest_sight)) {
        return false;
    }

    for (int i = 0; i < world->shot_count; i++) {
        const struct shot *shot = &world_shots(world)[i];
        const struct weapon *weapon = &arena->rules->weapons[shot->weapon];
        if (weapon->action == WEAPON_SMOKE &&
            sweep_circle(&(struct sweep){from, to, 0},
                         (struct circle){shot->at, weapon->blast_radius}) != SWEEP_MISS) {
            return true;
        }
    }
    return false;
}

bool sight_sees(const struct arena *arena, const struct world *world, const struct vehicle *vehicle,
                struct point location)
{
    return sight_reaches(arena, vehicle, location) &&
           !is_behind_smoke(arena, world, vehicle->motion.at, location);
}

static int cell_of(const struct eyes *eyes, int32_t coordinate)
{
    return int_clamp(coordinate / eyes->cell_size, 0, GRID_SIZE - 1);
}

static void add_eye(struct eyes *eyes, int index, struct point at, int32_t range)
{
    for (int row = cell_of(eyes, at.y - range); row <= cell_of(eyes, at.y + range); row++) {
        for (int column = cell_of(eyes, at.x - range); column <= cell_of(eyes, at.x + range);
             column++) {
            eyes->cells[row][column] |= vehicle_bit(index);
        }
    }
}

static side_set sides_seeing(const struct eyes *eyes, const struct arena *arena,
                             const struct world *world, struct point location, side_set sides)
{
    for (vehicle_set near = eyes->cells[cell_of(eyes, location.y)][cell_of(eyes, location.x)];
         near != 0; near &= near - 1) {
        const struct vehicle *vehicle = &world->vehicles[__builtin_ctz(near)];
        if (!sight_includes(sides, vehicle->side) && sight_sees(arena, world, vehicle, location)) {
            sides |= UINT32_C(1) << vehicle->side;
        }
    }
    return sides;
}

/* A wreck's crew still looks out of it, so that they have something to watch. */
void sight_survey(struct sight *sight, const struct arena *arena, const struct world *world)
{
    struct point size = arena->terrain.size;
    struct eyes eyes = {.cell_size = (size.x > size.y ? size.x : size.y) / GRID_SIZE + 1};
    for (int i = 0; i < world->vehicle_count; i++) {
        const struct vehicle *vehicle = &world->vehicles[i];
        if (vehicle->state != VEHICLE_ABSENT) {
            add_eye(&eyes, i, vehicle->motion.at,
                    sight_range(arena_preset(arena, vehicle), vehicle));
        }
    }

    for (int i = 0; i < world->vehicle_count; i++) {
        sight->vehicles[i] = sides_seeing(&eyes, arena, world, world->vehicles[i].motion.at,
                                          UINT32_C(1) << world->vehicles[i].side);
    }
    for (int i = 0; i < world->vehicle_count; i++) {
        const struct vehicle *vehicle = &world->vehicles[i];
        if (vehicle_has_mark(vehicle, world->tick)) {
            sight->vehicles[vehicle->mark] |= UINT32_C(1) << vehicle->side;
        }
    }
    for (int i = 0; i < world->shot_count; i++) {
        /* Nobody can miss a cloud, or the whistle of what is about to land. */
        const struct shot *shot = &world_shots(world)[i];
        const struct weapon *weapon = &arena->rules->weapons[shot->weapon];
        bool is_plain = weapon->action == WEAPON_SMOKE || weapon->launch == LAUNCH_CALLED;
        sight->shots[i] = is_plain ? UINT32_MAX : sides_seeing(&eyes, arena, world, shot->at, 0);
    }
}
