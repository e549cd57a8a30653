#include "gfx-client/draw/land.h"

#include <math.h>

#include "base/macros.h"
#include "gfx-client/draw/noise.h"

enum {
    MEADOW = 0x475c36,
    DRY_MEADOW = 0x626a3e,
    DIRT = 0x7d7254,
    BANK = 0x857c58,
    SHALLOWS = 0x2f7f8c,
    POND = 0x16486a,
    UNDERGROWTH = 0x1d3222,
    PINE = 0x24492e,
    OAK = 0x3d6334,
    STONE = 0x8b8a82,
    SLATE = 0x6c7784,
    SHINGLE = 0x8a7562,

    TILE_UNITS = TILE_SIZE / UNIT,
    ROAD_UNITS = 15, /* from its middle to its verge */
    TREE_GAP = TILE_UNITS / 2,
    TUFT_GAP = 26,
    SHADOW_UNITS = 10,
    MOST_HOUSE_TILES = 8,
};

/* A wall's or a house's tiles, and how far a spot in them is from each edge. */
struct footprint {
    float left;
    float right;
    float top;
    float bottom;
};

/* What is at the map's edge goes on beyond it. */
static enum tile tile_at(const struct land_map *land, int column, int row)
{
    return land->tiles[CLAMP(row, 0, land->rows - 1)][CLAMP(column, 0, land->columns - 1)];
}

static enum tile tile_under(const struct land_map *land, float x, float y)
{
    return tile_at(land, (int)x / TILE_UNITS, (int)y / TILE_UNITS);
}

/* 1 in the middle of such a tile, and a half along a straight edge of them. Corners are rounded. */
static float share_of(const struct land_map *land, enum tile tile, struct spot spot)
{
    float x = spot.x / TILE_UNITS + 0.5F;
    float y = spot.y / TILE_UNITS + 0.5F;
    int column = (int)x;
    int row = (int)y;
    x -= (float)column;
    y -= (float)row;

    float share = 0;
    for (int i = 0; i < 4; i++) {
        if (tile_at(land, column - 1 + i % 2, row - 1 + i / 2) == tile) {
            share += (i % 2 == 1 ? x : 1 - x) * (i / 2 == 1 ? y : 1 - y);
        }
    }
    return share;
}

/* Tufts and pebbles, which show that the ground is moving under the camera. */
static colour add_tufts(colour paint, struct spot spot, float pixel)
{
    int column = (int)spot.x / TUFT_GAP;
    int row = (int)spot.y / TUFT_GAP;
    float kind = noise_chance(column, row);
    float x = spot.x - ((float)column + 0.2F + 0.6F * noise_chance(row, column + 7)) * TUFT_GAP;
    float y = spot.y - ((float)row + 0.2F + 0.6F * noise_chance(column + 7, row)) * TUFT_GAP;
    float cover = CLAMP((1.2F + 3 * kind - sqrtf(x * x + y * y)) / MAX(pixel, 1), 0, 1);
    if (kind < 0.1F) {
        return colour_mix(paint, colour_light(STONE, -0.15F * (x + y)), 0.7F * cover);
    }
    return kind < 0.5F ? colour_light(paint, -cover * (0.1F + 0.03F * (x + y))) : paint;
}

static colour paint_ground(const struct roads *roads, struct spot spot, float pixel)
{
    float grain = noise_at(spot, 3) - 0.5F;
    float clumps = noise_at(spot, 19) - 0.5F;
    colour grass = colour_mix(MEADOW, DRY_MEADOW, 1.5F * noise_at(spot, 170) + clumps / 4 - 0.3F);
    grass = add_tufts(grass, spot, pixel);

    float distance = roads_distance(roads, spot);
    float rut = MAX(1 - fabsf(distance - ROAD_UNITS / 2.0F) / 3, 0);
    colour dirt = colour_light(DIRT, -0.1F * rut + 0.05F * clumps);
    float wear = (ROAD_UNITS - distance + 7 * clumps + 4 * grain) / 5 + 0.3F;
    return colour_light(colour_mix(grass, dirt, MIN(wear, 0.85F)), 0.05F * grain - 0.03F);
}

static colour add_water(colour paint, const struct land_map *land, struct spot spot, float pixel)
{
    float share = share_of(land, TILE_WATER, spot);
    if (share == 0) {
        return paint;
    }

    float depth = (share - 0.44F) * TILE_UNITS + 5 * (noise_at(spot, 21) - 0.5F);
    colour water = colour_mix(SHALLOWS, POND, depth / 22 + 0.3F * (noise_at(spot, 45) - 0.6F));
    water = colour_mix(water, COLOUR_FOAM, 0.3F - depth / 8);
    return colour_mix(colour_mix(paint, BANK, (depth + 9) / 6), water, depth / pixel + 0.5F);
}

/* A tree may stand in each square of TREE_GAP. The highest crown over a spot is what shows. */
static colour add_trees(colour paint, const struct land_map *land, struct spot spot, float pixel)
{
    float share = share_of(land, TILE_FOREST, spot);
    if (share == 0) {
        return paint;
    }

    colour crown = 0;
    float highest = 0;
    float cover = 0;
    float shadow = 0;
    float leaves = noise_at(spot, 4) - 0.5F;
    for (int i = 0; i < 9; i++) {
        int column = (int)spot.x / TREE_GAP + i % 3 - 1;
        int row = (int)spot.y / TREE_GAP + i / 3 - 1;
        if (tile_at(land, column / 2, row / 2) != TILE_FOREST) {
            continue;
        }

        float size = noise_chance(column, row);
        float radius = 9.5F + 5 * size + 2.5F * leaves;
        float x = spot.x - ((float)column + 0.2F + 0.6F * noise_chance(row, column + 3)) * TREE_GAP;
        float y = spot.y - ((float)row + 0.2F + 0.6F * noise_chance(column + 3, row)) * TREE_GAP;
        float inside = radius - sqrtf(x * x + y * y);
        shadow = MAX(shadow, (radius - sqrtf((x - 4) * (x - 4) + (y - 4) * (y - 4))) / 3);
        if (inside > 0 && inside + 6 * size > highest) {
            float sun = -0.2F * (x + y) / radius + 0.16F * leaves - 0.25F * MAX(1 - inside / 4, 0);
            highest = inside + 6 * size;
            crown = colour_light(colour_mix(PINE, OAK, noise_chance(row, column)),
                                 sun > 0 ? sun / 2 : sun);
        }
        cover = MAX(cover, inside / pixel);
    }

    paint = colour_mix(paint, UNDERGROWTH, (share - 0.35F) * 3);
    return colour_mix(colour_light(paint, -0.35F * MIN(shadow, 1)), crown, cover);
}

/* Where wall is two tiles thick each way it has a roof. */
static bool is_house(const struct land_map *land, int column, int row)
{
    for (int i = 0; i < 4; i++) {
        int x = column + (i % 2 == 0 ? -1 : 1);
        int y = row + (i / 2 == 0 ? -1 : 1);
        if (tile_at(land, x, row) == TILE_WALL && tile_at(land, column, y) == TILE_WALL &&
            tile_at(land, x, y) == TILE_WALL) {
            return true;
        }
    }
    return false;
}

/* How far a building of the same kind goes on beyond this tile, in one direction. */
static float run_of(const struct land_map *land, int column, int row, int x, int y)
{
    bool has_roof = is_house(land, column, row);
    int tiles = 0;
    for (; tiles < MOST_HOUSE_TILES; tiles++) {
        column += x;
        row += y;
        if (tile_at(land, column, row) != TILE_WALL || is_house(land, column, row) != has_roof) {
            break;
        }
    }
    return (float)(tiles * TILE_UNITS);
}

/* Courses of slabs, with joints that fade where a pixel is too coarse for them. */
static float masonry_at(float along, float across, float length, float depth, float pixel)
{
    int course = (int)(across / depth);
    along += length / 2 * (float)(course % 2);
    int slab = (int)(along / length);
    float joint = MIN(across - (float)course * depth, along - (float)slab * length);
    float relief = 0.1F * noise_chance(slab, course) - 0.06F - 0.22F * MAX(1 - joint / 1.6F, 0);
    return relief / MAX(pixel, 1);
}

/* It slopes down to the nearest edge. */
static colour paint_roof(struct footprint edges, struct spot spot, float pixel)
{
    float sideways = MIN(edges.left, edges.right);
    float endways = MIN(edges.top, edges.bottom);
    float side_sun = edges.left < edges.right ? 0.04F : -0.24F;
    float end_sun = edges.top < edges.bottom ? 0.14F : -0.36F;
    float to_end = CLAMP((sideways - endways) / pixel + 0.5F, 0, 1);
    float tiling = sideways < endways ? masonry_at(spot.y, sideways, 9, 6, pixel)
                                      : masonry_at(spot.x, endways, 9, 6, pixel);

    float kind = noise_chance((int)lroundf(spot.x - edges.left), (int)lroundf(spot.y - edges.top));
    return colour_light(kind < 0.5F ? SLATE : SHINGLE,
                        side_sun + (end_sun - side_sun) * to_end + 0.6F * tiling);
}

static colour paint_building(const struct land_map *land, struct spot spot, float pixel)
{
    int column = (int)spot.x / TILE_UNITS;
    int row = (int)spot.y / TILE_UNITS;
    float x = spot.x - (float)(column * TILE_UNITS);
    float y = spot.y - (float)(row * TILE_UNITS);
    struct footprint edges = {
        x + run_of(land, column, row, -1, 0), TILE_UNITS - x + run_of(land, column, row, 1, 0),
        y + run_of(land, column, row, 0, -1), TILE_UNITS - y + run_of(land, column, row, 0, 1)};
    float lit_edge = MIN(edges.left, edges.top);
    float dark_edge = MIN(edges.right, edges.bottom);

    colour paint;
    if (is_house(land, column, row)) {
        paint = paint_roof(edges, spot, pixel);
    } else {
        float bevel = dark_edge < 5 ? -0.35F : lit_edge < 4 ? 0.15F : -0.08F;
        paint = colour_light(STONE, bevel + masonry_at(spot.x, spot.y, 20, 10, pixel) +
                                        0.08F * (noise_at(spot, 5) - 0.5F));
    }
    return colour_light(paint, -0.55F * CLAMP((1.3F - MIN(lit_edge, dark_edge)) / pixel, 0, 1));
}

colour land_paint(const struct land_map *land, const struct roads *roads, struct spot spot,
                  float pixel)
{
    if (tile_under(land, spot.x, spot.y) == TILE_WALL) {
        return paint_building(land, spot, pixel);
    }

    colour paint = paint_ground(roads, spot, pixel);
    paint = add_trees(add_water(paint, land, spot, pixel), land, spot, pixel);
    for (int reach = SHADOW_UNITS; reach > 0; reach -= 3) {
        if (tile_under(land, spot.x - (float)reach, spot.y - (float)reach) == TILE_WALL) {
            paint = colour_light(paint, -0.13F);
        }
    }
    return paint;
}
