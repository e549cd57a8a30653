#include "room/catalog/zone_sites.h"

#include "base/macros.h"
#include "base/memory.h"
#include "room/sim/arena/route.h"

enum {
    MOST_SHIFT = TILE_SIZE / 2 - UNIT,
    SPREAD_PERCENT = 30, /* of the map's lesser side, between two zones */
    /* A tile's advantage to one side is as bad as this many tiles away from the ideal place. */
    COST_OF_BIAS = 4
};

struct survey {
    int spawn_count;
    int32_t bias[MAX_MAP_TILES][MAX_MAP_TILES]; /* side 0's distances, less side 1's */
    struct distances distances;
    struct point homes[TEAM_SIDES];
};

static struct point middle_of_tile(int column, int row)
{
    return (struct point){column * TILE_SIZE + TILE_SIZE / 2, row * TILE_SIZE + TILE_SIZE / 2};
}

static void measure(struct survey *survey, const struct land_map *map)
{
    survey->spawn_count = MIN(map->spawn_count, USUAL_SPAWN_POINTS);
    int each_side = survey->spawn_count / TEAM_SIDES;
    for (int i = 0; i < survey->spawn_count; i++) {
        struct point *home = &survey->homes[i % TEAM_SIDES];
        home->x += map->spawns[i].x / each_side;
        home->y += map->spawns[i].y / each_side;

        route_measure(&survey->distances, map, map->spawns[i]);
        for (int row = 0; row < map->rows; row++) {
            for (int column = 0; column < map->columns; column++) {
                int32_t distance = survey->distances.tiles[row][column];
                survey->bias[row][column] += i % TEAM_SIDES == 0 ? distance : -distance;
            }
        }
    }
}

/* The fair place is often on the line between two tiles. */
static struct point evened(const struct survey *survey, struct point site, int64_t bias)
{
    int32_t shift = (int32_t)CLAMP(bias / 2, -MOST_SHIFT, MOST_SHIFT);
    return point_add(site, point_along(angle_toward(survey->homes[1], survey->homes[0]), shift));
}

static struct point best_site(const struct survey *survey, const struct land_map *map,
                              struct point ideal)
{
    struct point best = map->spawns[0];
    int64_t least = INT64_MAX;
    for (int row = 0; row < map->rows; row++) {
        for (int column = 0; column < map->columns; column++) {
            struct point site = middle_of_tile(column, row);
            int64_t bias =
                (int64_t)survey->bias[row][column] * TILE_SIZE * TEAM_SIDES / survey->spawn_count;
            int64_t cost = COST_OF_BIAS * llabs(bias) + point_distance(site, ideal);
            if (survey->distances.tiles[row][column] != ROUTE_NONE && cost < least) {
                best = evened(survey, site, bias);
                least = cost;
            }
        }
    }
    return best;
}

void zone_sites_choose(struct land_map *map)
{
    struct survey *survey = memory_new(1, sizeof *survey);
    measure(survey, map);

    struct point middle = {map->columns * TILE_SIZE / 2, map->rows * TILE_SIZE / 2};
    int32_t across = angle_toward(survey->homes[0], survey->homes[1]) + QUARTER_TURN;
    int32_t spread = MIN(map->columns, map->rows) * TILE_SIZE / 100 * SPREAD_PERCENT;
    for (int i = 0; i < ZONES; i++) {
        map->zones[i] =
            best_site(survey, map, point_add(middle, point_along(across, (i - 1) * spread)));
    }
    free(survey);
}
