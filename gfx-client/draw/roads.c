#include "gfx-client/draw/roads.h"

#include <math.h>
#include <stdlib.h>

#include "base/macros.h"
#include "base/memory.h"

enum {
    TILE_UNITS = TILE_SIZE / UNIT,
    TILES = MAX_MAP_TILES * MAX_MAP_TILES,
    SMOOTHINGS = 3,

    /* What it costs to cross a tile. */
    ON_ROAD = 3,
    IN_THE_OPEN = 5,
    BY_EACH_OBSTACLE = 3,
    IN_FOREST = 30,
};

/* Tiles are numbered row by row. */
struct survey {
    const struct land_map *land;
    bool has_road[TILES];
    int cost[TILES]; /* of the way to the goal, or 0 if none is known */
    int next[TILES]; /* on that way */
    int queue[TILES];
    bool is_queued[TILES];
};

static int tile_of(struct point point)
{
    return point.y / TILE_SIZE * MAX_MAP_TILES + point.x / TILE_SIZE;
}

static bool is_passable(const struct land_map *land, int column, int row)
{
    return column >= 0 && row >= 0 && column < land->columns && row < land->rows &&
           land->tiles[row][column] < TILE_WATER;
}

static int cost_of(const struct survey *survey, int column, int row)
{
    if (survey->has_road[row * MAX_MAP_TILES + column]) {
        return ON_ROAD;
    }

    int cost = survey->land->tiles[row][column] == TILE_FOREST ? IN_FOREST : IN_THE_OPEN;
    for (int i = 0; i < 9; i++) {
        if (!is_passable(survey->land, column + i % 3 - 1, row + i / 3 - 1)) {
            cost += BY_EACH_OBSTACLE;
        }
    }
    return cost;
}

/* Finds the cheapest way to the goal from everywhere. */
static void survey_from(struct survey *survey, int goal)
{
    for (int i = 0; i < TILES; i++) {
        survey->cost[i] = 0;
    }
    survey->cost[goal] = 1;
    survey->queue[0] = goal;

    for (int taken = 0, added = 1; taken < added; taken++) {
        int tile = survey->queue[taken % TILES];
        int column = tile % MAX_MAP_TILES;
        int row = tile / MAX_MAP_TILES;
        int toll = cost_of(survey, column, row);
        survey->is_queued[tile] = false;

        for (int i = 0; i < 9; i++) {
            int x = column + i % 3 - 1;
            int y = row + i / 3 - 1;
            if (!is_passable(survey->land, x, y) || !is_passable(survey->land, x, row) ||
                !is_passable(survey->land, column, y)) {
                continue;
            }

            int other = y * MAX_MAP_TILES + x;
            int cost = survey->cost[tile] + toll * (x != column && y != row ? 7 : 5);
            if (survey->cost[other] == 0 || cost < survey->cost[other]) {
                survey->cost[other] = cost;
                survey->next[other] = tile;
                if (!survey->is_queued[other]) {
                    survey->is_queued[other] = true;
                    survey->queue[added++ % TILES] = other;
                }
            }
        }
    }
}

static struct spot middle_of(int tile)
{
    int row = tile / MAX_MAP_TILES;
    return (struct spot){((float)(tile % MAX_MAP_TILES) + 0.5F) * TILE_UNITS,
                         ((float)row + 0.5F) * TILE_UNITS};
}

/* Rounds the corners between the stretches from `first` on. */
static void smooth(struct roads *roads, int first)
{
    for (int i = first; i + 1 < roads->count; i++) {
        struct stretch *in = &roads->stretches[i];
        struct stretch *out = in + 1;
        in->to = (struct spot){(in->from.x + 2 * in->to.x + out->to.x) / 4,
                               (in->from.y + 2 * in->to.y + out->to.y) / 4};
        out->from = in->to;
    }
}

static void join(struct roads *roads, struct survey *survey, struct point from, struct point to)
{
    int first = roads->count;
    survey_from(survey, tile_of(to));
    for (int tile = tile_of(from); survey->cost[tile] > 1 && roads->count < MAX_STRETCHES;
         tile = survey->next[tile]) {
        survey->has_road[tile] = true;
        roads->stretches[roads->count++] =
            (struct stretch){middle_of(tile), middle_of(survey->next[tile])};
    }
    for (int i = 0; i < SMOOTHINGS; i++) {
        smooth(roads, first);
    }
}

/* The side's spawn point that is nearest to halfway down the map. */
static struct point base_of(const struct land_map *land, int side)
{
    int32_t halfway = land->rows * TILE_SIZE / 2;
    struct point base = land->spawns[side];
    for (int i = side; i < land->spawn_count; i += 2) {
        if (abs(land->spawns[i].y - halfway) < abs(base.y - halfway)) {
            base = land->spawns[i];
        }
    }
    return base;
}

void roads_lay(struct roads *roads, const struct land_map *land)
{
    roads->count = 0;
    if (land->spawn_count < 2) {
        return;
    }

    struct survey *survey = memory_new(1, sizeof *survey);
    survey->land = land;
    for (int i = 0; i < land->zone_count; i++) {
        join(roads, survey, base_of(land, 0), land->zones[i]);
        join(roads, survey, base_of(land, 1), land->zones[i]);
    }
    if (land->zone_count == 0) {
        join(roads, survey, base_of(land, 0), base_of(land, 1));
    }
    free(survey);
}

void roads_pick(struct roads *picked, const struct roads *roads, struct box part)
{
    part = box_inset(part, -ROAD_REACH - TILE_UNITS, -ROAD_REACH - TILE_UNITS);
    picked->count = 0;
    for (int i = 0; i < roads->count; i++) {
        const struct stretch *stretch = &roads->stretches[i];
        if (box_contains(part, stretch->from) || box_contains(part, stretch->to)) {
            picked->stretches[picked->count++] = *stretch;
        }
    }
}

float roads_distance(const struct roads *roads, struct spot spot)
{
    float least = ROAD_REACH * ROAD_REACH;
    for (int i = 0; i < roads->count; i++) {
        const struct stretch *stretch = &roads->stretches[i];
        struct spot off = {spot.x - stretch->from.x, spot.y - stretch->from.y};
        if (MAX(fabsf(off.x), fabsf(off.y)) > ROAD_REACH + TILE_UNITS) {
            continue;
        }

        struct spot way = {stretch->to.x - stretch->from.x, stretch->to.y - stretch->from.y};
        float along = (off.x * way.x + off.y * way.y) / MAX(way.x * way.x + way.y * way.y, 1);
        off.x -= way.x * CLAMP(along, 0, 1);
        off.y -= way.y * CLAMP(along, 0, 1);
        least = MIN(least, off.x * off.x + off.y * off.y);
    }
    return sqrtf(least);
}
