#include "room/sim/arena/terrain_generator.h"

#include "room/sim/arena/random.h"

enum {
    SPAWN_RING_PERCENT = 39,
    TRIES_PER_SIZE = 40,
    /* Ends the search on a sea whose asset asks for more land than fits. */
    MAX_SIZES_TRIED = 1500,
    LOBES = 3,
};

static void spread_spawn_points(struct terrain *terrain, bool teams)
{
    struct point middle = {terrain->size.x / 2, terrain->size.y / 2};
    int count = terrain->spawn_count;

    for (int i = 0; i < count; i++) {
        /* A team has one half of the ring. */
        int32_t angle = HALF_TURN + i * FULL_TURN / count;
        if (teams) {
            angle = QUARTER_TURN + i % 2 * HALF_TURN +
                    (i / 2 * 2 + 1) * QUARTER_TURN / ((count + 1) / 2);
        }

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
    for (int i = 0; i < terrain->island_count; i++) {
        if (point_within(island.centre, terrain->islands[i].centre,
                         island.radius + terrain->islands[i].radius + sea->channel)) {
            return false;
        }
    }
    return true;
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

/* Each island becomes a core with lobes, all inside its old coast, so the channels stay open. */
static void roughen_coasts(struct terrain *terrain, uint64_t *random)
{
    for (int i = terrain->island_count - 1; i >= 0; i--) {
        struct circle whole = terrain->islands[i];
        int32_t angle = random_between(random, 0, FULL_TURN - 1);
        terrain->islands[i].radius = whole.radius * 3 / 5;

        for (int lobe = 0; lobe < LOBES; lobe++) {
            int32_t radius = whole.radius / 100 * random_between(random, 35, 60);
            angle += random_between(random, 70 * DEGREE, 140 * DEGREE);
            terrain->islands[terrain->island_count++] = (struct circle){
                point_add(whole.centre, point_along(angle, whole.radius - radius)), radius};
        }
    }
}

void terrain_generate_sea(struct terrain *terrain, const struct sea *sea,
                          const struct game_options *options)
{
    static const int cover_percents[] = {
        [COVER_NORMAL] = 100, [COVER_NONE] = 0, [COVER_SPARSE] = 50, [COVER_DENSE] = 140};

    int percent = options->large_ocean ? sea->ocean_percent : 100;
    terrain->size = (struct point){sea->width / 100 * percent, sea->height / 100 * percent};
    spread_spawn_points(terrain, options->teams);

    uint64_t random = terrain->seed;
    int64_t area_left = (int64_t)terrain->size.x * terrain->size.y / sea->land_one_in / 100 *
                        cover_percents[int_clamp(options->cover, 0, COVER_DENSE)];
    for (int sizes = 0; sizes < MAX_SIZES_TRIED && area_left > 0 &&
                        terrain->island_count < MAX_ISLANDS / (1 + LOBES);
         sizes++) {
        int32_t radius = random_between(&random, sea->smallest_island, sea->largest_island);
        if (add_island(terrain, sea, radius, &random)) {
            area_left -= (int64_t)radius * radius * 355 / 113; /* pi */
        }
    }
    if (options->coastlines) {
        roughen_coasts(terrain, &random);
    }
}

static void clear_zones(struct terrain *terrain, const struct ruleset *rules)
{
    for (int i = 0; i < ZONES; i++) {
        struct circle zone = terrain_zone(terrain, rules, i);
        int kept = 0;
        for (int j = 0; j < terrain->island_count; j++) {
            struct circle island = terrain->islands[j];
            if (!point_within(island.centre, zone.centre,
                              island.radius + zone.radius + rules->sea.channel / 2)) {
                terrain->islands[kept++] = island;
            }
        }
        terrain->island_count = kept;
    }
}

static void load_land(struct terrain *terrain, const struct land_map *land)
{
    terrain->land = land;
    terrain->size = (struct point){land->columns * TILE_SIZE, land->rows * TILE_SIZE};
    for (int i = 0; i < terrain->spawn_count; i++) {
        struct point at = land->spawns[i % land->spawn_count];
        terrain->spawns[i] = (struct spawn_point){
            at, angle_toward(at, (struct point){terrain->size.x / 2, terrain->size.y / 2})};
    }
}

void terrain_generate(struct terrain *terrain, const struct ruleset *rules,
                      const struct game_options *options, uint32_t seed)
{
    terrain->seed = seed;
    terrain->spawn_count = options->vehicle_count;
    terrain->island_count = 0;
    terrain->land = NULL;

    /* A client takes the options from its shard, which may be faulty. */
    if (options->theatre == THEATRE_LAND && options->map < rules->map_count) {
        load_land(terrain, &rules->maps[options->map]);
    } else {
        terrain_generate_sea(terrain, &rules->sea, options);
    }
    if (options->has_zones) {
        clear_zones(terrain, rules);
    }
    terrain_index_islands(terrain);
}
