/* Generates a sea. Clients do the same from the seed, so the results are part of the wire protocol:
 * a different way of making maps needs a new option, not a change here. */
#include "room/sim/random.h"
#include "room/sim/terrain.h"

enum {
    SPAWN_RING_PERCENT = 39,
    TRIES_PER_SIZE = 40,
    /* Ends the search on a sea whose asset asks for more land than fits. */
    MAX_SIZES_TRIED = 600,
};

static void place_spawn_points(struct terrain *terrain, int count)
{
    struct point middle = {terrain->size.x / 2, terrain->size.y / 2};
    terrain->spawn_count = count;

    for (int i = 0; i < count; i++) {
        int32_t angle = HALF_TURN + i * FULL_TURN / count;
        struct point at = {
            middle.x + point_along(angle, terrain->size.x / 100 * SPAWN_RING_PERCENT).x,
            middle.y + point_along(angle, terrain->size.y / 100 * SPAWN_RING_PERCENT).y,
        };
        terrain->spawns[i] = (struct spawn_point){at, angle_toward(at, middle)};
    }
}

/* Islands that keep a channel between them can't enclose water, so all spawn points connect. */
static bool island_fits(const struct terrain *terrain, const struct sea *sea, struct circle island)
{
    for (int i = 0; i < terrain->spawn_count; i++) {
        const struct spawn_point *spawn = &terrain->spawns[i];
        struct sweep lane = {spawn->at,
                             point_add(spawn->at, point_along(spawn->heading, sea->spawn_lane)),
                             sea->channel / 2};
        if (point_within(island.centre, spawn->at, island.radius + sea->spawn_clearance) ||
            sweep_circle(&lane, island) != SWEEP_MISS) {
            return false;
        }
    }
    return !terrain_touches(terrain, (struct circle){island.centre, island.radius + sea->channel});
}

static bool add_island(struct terrain *terrain, const struct sea *sea, int32_t radius,
                       uint64_t *random)
{
    for (int try = 0; try < TRIES_PER_SIZE; try++) {
        struct circle island = {.radius = radius};
        island.centre.x = random_between(random, radius, terrain->size.x - radius);
        island.centre.y = random_between(random, radius, terrain->size.y - radius);
        if (island_fits(terrain, sea, island)) {
            terrain->islands[terrain->island_count++] = island;
            return true;
        }
    }
    return false;
}

void terrain_generate(struct terrain *terrain, const struct sea *sea, int spawn_count,
                      uint32_t seed)
{
    terrain->seed = seed;
    terrain->size = (struct point){sea->width, sea->height};
    terrain->island_count = 0;
    place_spawn_points(terrain, spawn_count);

    uint64_t random = seed;
    int64_t area_left = (int64_t)sea->width * sea->height / sea->land_one_in;
    for (int sizes = 0;
         sizes < MAX_SIZES_TRIED && area_left > 0 && terrain->island_count < MAX_ISLANDS; sizes++) {
        int32_t radius = random_between(&random, sea->smallest_island, sea->largest_island);
        if (add_island(terrain, sea, radius, &random)) {
            area_left -= (int64_t)radius * radius * 355 / 113; /* pi */
        }
    }
}
