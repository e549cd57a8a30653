#include "room/sim/arena/terrain.h"

#include <stdlib.h>

/* A wall is a whole tile thick, so steps of a quarter of one can't pass through. */
enum {
    WALL_STEP = TILE_SIZE / 4
};

void terrain_index_islands(struct terrain *terrain)
{
    terrain->largest_radius = 0;
    for (int i = 0; i < terrain->island_count; i++) {
        struct circle island = terrain->islands[i];
        int index = i;
        for (; index > 0 && terrain->islands[index - 1].centre.x > island.centre.x; index--) {
            terrain->islands[index] = terrain->islands[index - 1];
        }
        terrain->islands[index] = island;
        terrain->largest_radius =
            island.radius > terrain->largest_radius ? island.radius : terrain->largest_radius;
    }

    for (int strip = 0, i = 0; strip < ISLAND_STRIPS; strip++) {
        while (i < terrain->island_count && terrain->islands[i].centre.x < strip * STRIP_WIDTH) {
            i++;
        }
        terrain->strip_starts[strip] = (uint16_t)i;
    }
}

/* The first island that could reach as far east as x. */
static int first_island(const struct terrain *terrain, int32_t x)
{
    return terrain->strip_starts[int_clamp((x - terrain->largest_radius) / STRIP_WIDTH, 0,
                                           ISLAND_STRIPS - 1)];
}

static bool could_reach(const struct terrain *terrain, int island, int32_t x)
{
    return island < terrain->island_count &&
           terrain->islands[island].centre.x - terrain->largest_radius <= x;
}

bool terrain_contains(const struct terrain *terrain, struct point point)
{
    return point.x >= 0 && point.y >= 0 && point.x < terrain->size.x && point.y < terrain->size.y;
}

struct circle terrain_zone(const struct terrain *terrain, const struct ruleset *rules, int zone)
{
    /* At sea they lie on a slant, so that each side has one nearer to it. */
    static const struct point percents[ZONES] = {{36, 22}, {50, 50}, {64, 78}};

    struct point at = {terrain->size.x / 100 * percents[zone].x,
                       terrain->size.y / 100 * percents[zone].y};
    return (struct circle){terrain->land != NULL ? terrain->land->zones[zone] : at,
                           rules->expansion.zone_radius};
}

enum tile terrain_tile(const struct terrain *terrain, struct point point)
{
    return terrain_contains(terrain, point)
               ? terrain->land->tiles[point.y / TILE_SIZE][point.x / TILE_SIZE]
               : TILE_WALL;
}

static bool touches_tile(const struct terrain *terrain, struct circle circle)
{
    const struct land_map *land = terrain->land;
    struct point at = circle.centre;
    int last_row = int_clamp((at.y + circle.radius) / TILE_SIZE, 0, land->rows - 1);
    int last_column = int_clamp((at.x + circle.radius) / TILE_SIZE, 0, land->columns - 1);

    for (int row = int_clamp((at.y - circle.radius) / TILE_SIZE, 0, last_row); row <= last_row;
         row++) {
        for (int column = int_clamp((at.x - circle.radius) / TILE_SIZE, 0, last_column);
             column <= last_column; column++) {
            struct point nearest = {int_clamp(at.x, column * TILE_SIZE, (column + 1) * TILE_SIZE),
                                    int_clamp(at.y, row * TILE_SIZE, (row + 1) * TILE_SIZE)};
            if (land->tiles[row][column] >= TILE_WATER &&
                point_within(at, nearest, circle.radius)) {
                return true;
            }
        }
    }
    return false;
}

bool terrain_touches(const struct terrain *terrain, struct circle circle)
{
    if (terrain->land != NULL) {
        return touches_tile(terrain, circle);
    }

    for (int i = first_island(terrain, circle.centre.x - circle.radius);
         could_reach(terrain, i, circle.centre.x + circle.radius); i++) {
        const struct circle *island = &terrain->islands[i];
        if (point_within(circle.centre, island->centre, circle.radius + island->radius)) {
            return true;
        }
    }
    return false;
}

static int32_t sweep_walls(const struct terrain *terrain, const struct sweep *sweep)
{
    int32_t length = point_distance(sweep->from, sweep->to);
    int steps = length / WALL_STEP + 1;
    for (int i = 0; i <= steps; i++) {
        if (terrain_tile(terrain, point_between(sweep->from, sweep->to, i, steps)) == TILE_WALL) {
            return (int32_t)((int64_t)length * i / steps);
        }
    }
    return SWEEP_MISS;
}

int32_t terrain_sweep(const struct terrain *terrain, const struct sweep *sweep)
{
    if (terrain->land != NULL) {
        return sweep_walls(terrain, sweep);
    }

    int32_t middle = (sweep->from.x + sweep->to.x) / 2;
    int32_t reach = abs(sweep->to.x - sweep->from.x) / 2 + sweep->radius + 1;
    int32_t nearest = SWEEP_MISS;
    for (int i = first_island(terrain, middle - reach); could_reach(terrain, i, middle + reach);
         i++) {
        int32_t distance = sweep_circle(sweep, terrain->islands[i]);
        if (distance < nearest) {
            nearest = distance;
        }
    }
    return nearest;
}
