#include "tui-client/draw/map_picture.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "client/scene/scene.h"

enum band {
    BAND_DEEP,
    BAND_SHALLOW,
    BAND_SAND,
    BAND_GRASS,
    BAND_FOREST,
    BAND_ROCK,
    BAND_FIELD,
    BAND_WALL,
    BAND_POND,
    BAND_WOOD,
    BAND_COUNT
};

enum look {
    LOOK_UNICODE = 1,
    LOOK_RICH = 2,
    LOOK_THIN = 4
};

enum {
    SHALLOWS_UNITS = 13,
    BEACH_UNITS = 11,
    TEXTURE_VARIETY = 6
};

/* Over a coloured ground a few marks give texture. Without one, the marks are the land. */
static const struct {
    enum ink ground;
    enum ink texture_ink;
    const uint32_t *fine_texture;
    const char *ascii_texture;
    const uint32_t *fine_solid;
    const char *ascii_solid;
} bands[BAND_COUNT] = {
    [BAND_DEEP] = {INK_DEEP, INK_WAVE, U"      ", "      ", U"      ", "      "},
    [BAND_SHALLOW] = {INK_SHALLOW, INK_WAVE, U"      ", "      ", U"      ", "      "},
    [BAND_SAND] = {INK_SAND, INK_ROCK, U"  ·  ·", " .: . ", U"░░░░░░", "::::::"},
    [BAND_GRASS] = {INK_GRASS, INK_LEAF, U" „ ' ‚", " \", ' ", U"▒▒▒▒▒▒", "%%%%%%"},
    [BAND_FOREST] = {INK_FOREST, INK_LEAF, U"♣ ♠ ♣ ", "& Y & ", U"♣♠♣♣♠♣", "&&&&&&"},
    [BAND_ROCK] = {INK_ROCK, INK_TEXT, U"▴^▴ ^▴", "^A^ ^^", U"██████", "MAMAMA"},
    [BAND_FIELD] = {INK_FIELD, INK_FRAME, U"      ", "      ", U"      ", "      "},
    [BAND_WALL] = {INK_WALL, INK_WALL, U"      ", "      ", U"▒▒▒▒▒▒", "######"},
    [BAND_POND] = {INK_POND, INK_WAVE, U"     ~", "     ~", U"~ ~~ ~", "~ ~~ ~"},
    [BAND_WOOD] = {INK_WOOD, INK_TREE, U"♣ ♠  ♣", "\" \"  \"", U"♣ ♠  ♣", "\" \"  \""},
};

uint32_t map_picture_noise(int x, int y, uint32_t seed)
{
    uint32_t value = (uint32_t)x * 0x9E3779B1U ^ (uint32_t)y * 0x85EBCA77U ^ seed;
    value = (value ^ value >> 15) * 0x2C1B3C6DU;
    return value ^ value >> 13;
}

/* The coast is the true one. Only the bands inland wander. */
static enum band band_at(const struct terrain *terrain, struct spot spot)
{
    static const enum band tile_bands[] = {[TILE_OPEN] = BAND_FIELD,
                                           [TILE_FOREST] = BAND_WOOD,
                                           [TILE_WATER] = BAND_POND,
                                           [TILE_WALL] = BAND_WALL};
    if (terrain->land != NULL) {
        return tile_bands[terrain_tile(
            terrain, (struct point){(int32_t)(spot.x * UNIT), (int32_t)(spot.y * UNIT)})];
    }

    enum band highest = BAND_DEEP;
    for (int i = 0; i < terrain->island_count; i++) {
        struct spot centre = spot_of(terrain->islands[i].centre);
        float radius = (float)terrain->islands[i].radius / UNIT;
        struct spot away = {spot.x - centre.x, spot.y - centre.y};
        float squared = away.x * away.x + away.y * away.y;
        if (squared > (radius + SHALLOWS_UNITS) * (radius + SHALLOWS_UNITS)) {
            continue;
        }

        float inland = radius - sqrtf(squared);
        float height =
            inland + 9 * sinf(spot.x / 19 + (float)i) + 9 * sinf(spot.y / 23 + 2 * (float)i);
        enum band band = inland > 0 ? BAND_SAND : BAND_SHALLOW;
        if (inland > BEACH_UNITS) {
            band = height > 38 ? BAND_FOREST : BAND_GRASS;
            band = height > 72 ? BAND_ROCK : band;
        }

        highest = MAX(highest, band);
    }
    return highest;
}

static void paint_plain(struct map_picture *map, int x, int y, enum band band)
{
    struct canvas *picture = &map->canvas;

    /* By its place on the whole map, so that texture moves with the ground. */
    const struct map_view *view = &map->view;
    int column = x + (int)((int64_t)view->origin.x * view->columns / MAX(view->span.x, 1));
    int row = y + (int)((int64_t)view->origin.y * view->rows / MAX(view->span.y, 1));
    uint32_t pick = map_picture_noise(column, row, view->seed) % TEXTURE_VARIETY;
    if (picture->thin) {
        canvas_put(picture, x, y, (uint32_t) "  %%%% #~\""[band], on_ground(INK_GRASS, INK_DEEP));
    } else if (picture->rich) {
        canvas_put(picture, x, y,
                   GLYPH(picture, bands[band].fine_texture[pick],
                         (uint32_t)bands[band].ascii_texture[pick]),
                   on_ground(bands[band].texture_ink, bands[band].ground));
    } else {
        canvas_put(
            picture, x, y,
            GLYPH(picture, bands[band].fine_solid[pick], (uint32_t)bands[band].ascii_solid[pick]),
            on_ground(bands[band].ground, INK_DEEP));
    }
}

/* A cell has two colours, so each quarter goes to the nearer of its two commonest bands. */
static void paint_quarters(struct map_picture *map, int x, int y, const enum band quarters[4])
{
    static const uint32_t quadrants[] = U" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";

    int counts[BAND_COUNT] = {0};
    int main = (int)quarters[0];
    for (int i = 0; i < 4; i++) {
        main = ++counts[quarters[i]] > counts[main] ? (int)quarters[i] : main;
    }
    if (counts[main] == 4) {
        paint_plain(map, x, y, (enum band)main);
        return;
    }

    /* The coast matters most, so a band across it from the main one is preferred. */
    int other = main;
    int best = 0;
    for (int i = 0; i < 4; i++) {
        int appeal = counts[quarters[i]] + 4 * ((quarters[i] >= BAND_SAND) != (main >= BAND_SAND));
        if ((int)quarters[i] != main && appeal > best) {
            other = (int)quarters[i];
            best = appeal;
        }
    }

    int mask = 0;
    for (int i = 0; i < 4; i++) {
        if (abs((int)quarters[i] - other) < abs((int)quarters[i] - main)) {
            mask |= 1 << i;
        }
    }
    canvas_put(&map->canvas, x, y, quadrants[mask],
               on_ground(bands[other].ground, bands[main].ground));
}

static void paint(struct map_picture *map, const struct terrain *terrain)
{
    float units_per_column = (float)map->view.span.x / UNIT / (float)MAX(map->view.columns, 1);
    float units_per_row = (float)map->view.span.y / UNIT / (float)MAX(map->view.rows, 1);

    /* Close up, tiles are whole cells. */
    bool is_aligned = terrain->land != NULL && map->view.span.y == map->view.rows * TILE_SIZE / 2;
    bool has_quarters = map->canvas.unicode && map->canvas.rich && !is_aligned;
    for (int y = 0; y < map->canvas.height; y++) {
        for (int x = 0; x < map->canvas.width; x++) {
            struct spot centre = spot_of(map->view.origin);
            centre.x += ((float)x + 0.5F) * units_per_column;
            centre.y += ((float)y + 0.5F) * units_per_row;
            if (!has_quarters) {
                paint_plain(map, x, y, band_at(terrain, centre));
                continue;
            }

            enum band quarters[4];
            for (int i = 0; i < 4; i++) {
                struct spot offset = {(i & 1 ? 0.25F : -0.25F) * units_per_column,
                                      (i & 2 ? 0.25F : -0.25F) * units_per_row};
                quarters[i] =
                    band_at(terrain, (struct spot){centre.x + offset.x, centre.y + offset.y});
            }
            paint_quarters(map, x, y, quarters);
        }
    }
}

struct map_view map_view_of(const struct terrain *terrain, struct point origin, struct point span,
                            const struct canvas *canvas, struct rect rect)
{
    uint32_t digest = (uint32_t)(uintptr_t)terrain->land;
    for (int i = 0; i < terrain->island_count; i++) {
        digest =
            map_picture_noise(terrain->islands[i].centre.x, terrain->islands[i].radius, digest);
    }

    uint32_t look = (canvas->unicode ? LOOK_UNICODE : 0) | (canvas->rich ? LOOK_RICH : 0) |
                    (canvas->thin ? LOOK_THIN : 0);
    return (struct map_view){terrain->seed, digest, origin, span, rect.width, rect.height, look};
}

bool map_view_equals(const struct map_view *a, const struct map_view *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

static struct map_picture *paint_new(const struct map_view *view, const struct terrain *terrain)
{
    struct map_picture *picture = memory_new(1, sizeof *picture);
    picture->users = 1;
    picture->view = *view;
    picture->canvas = (struct canvas){.unicode = (view->look & LOOK_UNICODE) != 0,
                                      .rich = (view->look & LOOK_RICH) != 0,
                                      .thin = (view->look & LOOK_THIN) != 0};
    canvas_resize(&picture->canvas, view->columns, view->rows);
    canvas_clear(&picture->canvas);
    paint(picture, terrain);
    return picture;
}

struct map_picture *map_picture_get(struct map_pictures *shared, const struct map_view *view,
                                    const struct terrain *terrain)
{
    if (shared == NULL) {
        return paint_new(view, terrain);
    }

    struct map_picture *picture;
    LIST_FOREACH (picture, shared, link) {
        if (map_view_equals(&picture->view, view)) {
            picture->users++;
            return picture;
        }
    }

    picture = paint_new(view, terrain);
    picture->is_shared = true;
    LIST_INSERT_HEAD(shared, picture, link);
    return picture;
}

void map_picture_release(struct map_picture *picture)
{
    if (picture == NULL || --picture->users > 0) {
        return;
    }

    if (picture->is_shared) {
        LIST_REMOVE(picture, link);
    }
    canvas_free(&picture->canvas);
    free(picture);
}
