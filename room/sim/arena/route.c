#include "room/sim/arena/route.h"

#include <string.h>

static const struct point steps[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

static int tile_index(int32_t coordinate)
{
    return int_clamp(coordinate / TILE_SIZE, 0, MAX_MAP_TILES - 1);
}

void route_measure(struct distances *distances, const struct land_map *map, struct point goal)
{
    struct {
        uint8_t x;
        uint8_t y;
    } queue[MAX_MAP_TILES * MAX_MAP_TILES];
    int count = 1;
    queue[0].x = (uint8_t)tile_index(goal.x);
    queue[0].y = (uint8_t)tile_index(goal.y);
    memset(distances, 0xFF, sizeof *distances);
    distances->tiles[queue[0].y][queue[0].x] = 0;

    for (int i = 0; i < count; i++) {
        for (int way = 0; way < 4; way++) {
            int x = queue[i].x + steps[way].x;
            int y = queue[i].y + steps[way].y;
            if (x >= 0 && y >= 0 && x < map->columns && y < map->rows &&
                map->tiles[y][x] < TILE_WATER && distances->tiles[y][x] == ROUTE_NONE) {
                distances->tiles[y][x] = (uint16_t)(distances->tiles[queue[i].y][queue[i].x] + 1);
                queue[count].x = (uint8_t)x;
                queue[count++].y = (uint8_t)y;
            }
        }
    }
}

int route_distance(const struct distances *distances, struct point location)
{
    return distances->tiles[tile_index(location.y)][tile_index(location.x)];
}

struct point route_next(const struct distances *distances, struct point location)
{
    struct point middle = {tile_index(location.x) * TILE_SIZE + TILE_SIZE / 2,
                           tile_index(location.y) * TILE_SIZE + TILE_SIZE / 2};

    /* It tries across and down first by turns, which makes diagonals in every direction. */
    int first = (tile_index(location.x) + tile_index(location.y)) % 2 * 2;
    for (int way = 0; way < 4; way++) {
        struct point step = steps[(first + way) % 4];
        struct point next = {middle.x + step.x * TILE_SIZE, middle.y + step.y * TILE_SIZE};
        if (route_distance(distances, next) < route_distance(distances, middle)) {
            return next;
        }
    }
    return middle;
}
