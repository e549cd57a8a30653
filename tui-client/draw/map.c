#include "tui-client/draw/map.h"

#include <math.h>
#include <stdlib.h>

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
    BAND_COUNT
};

enum {
    PAGE_MARGIN_PARTS = 3,
    SHALLOWS_UNITS = 13,
    BEACH_UNITS = 11,
    STIPPLE_COLUMNS = 4,
    WAVE_ONE_IN = 37,
    WAVE_BEAT_MS = 450,
    WAVE_BEATS = 9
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
    [BAND_WALL] = {INK_WALL, INK_SAND, U"╶ ╴ ─ ", "#=#=#=", U"██████", "######"},
    [BAND_POND] = {INK_SHALLOW, INK_OLD_FOAM, U" ~   ~", " ~ ~ ~", U"≈≈≈≈≈≈", "~~~~~~"},
};
enum {
    TEXTURE_VARIETY = 6
};

static uint32_t scramble(int x, int y, uint32_t seed)
{
    uint32_t value = (uint32_t)x * 0x9E3779B1U ^ (uint32_t)y * 0x85EBCA77U ^ seed;
    value = (value ^ value >> 15) * 0x2C1B3C6DU;
    return value ^ value >> 13;
}

struct rect map_fit(struct rect area, struct point terrain_size)
{
    int64_t width_for_height = (int64_t)area.height * 2 * terrain_size.x / terrain_size.y;
    int width = (int)MAX(MIN(area.width, width_for_height), 1);
    int height =
        (int)(((int64_t)width * terrain_size.y + terrain_size.x) / (2 * (int64_t)terrain_size.x));
    return rect_centre(area, width, MAX(height, 1));
}

struct screen_spot map_project(const struct map *map, struct spot spot)
{
    float column = (spot.x - spot_of(map->origin).x) / map->units_per_column;
    float row = (spot.y - spot_of(map->origin).y) / map->units_per_row;
    return (struct screen_spot){map->rect.x + (int)floorf(column), map->rect.y + (int)floorf(row),
                                column - floorf(column), row - floorf(row)};
}

struct point map_point_of_cell(const struct map *map, int x, int y)
{
    return (struct point){
        map->origin.x + (int32_t)(((float)(x - map->rect.x) + 0.5F) * map->units_per_column * UNIT),
        map->origin.y + (int32_t)(((float)(y - map->rect.y) + 0.5F) * map->units_per_row * UNIT)};
}

struct spot map_middle_of_cell(const struct map *map, struct spot spot)
{
    struct screen_spot at = map_project(map, spot);
    return (struct spot){spot.x + (0.5F - at.within_x) * map->units_per_column,
                         spot.y + (0.5F - at.within_y) * map->units_per_row};
}

/* The coast is the true one. Only the bands inland wander. */
static enum band band_at(const struct terrain *terrain, struct spot spot)
{
    static const enum band tile_bands[] = {[TILE_OPEN] = BAND_FIELD,
                                           [TILE_FOREST] = BAND_FOREST,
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
        float inland = radius - hypotf(spot.x - centre.x, spot.y - centre.y);
        if (inland < -SHALLOWS_UNITS) {
            continue;
        }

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

static void paint_plain(struct map *map, int x, int y, enum band band)
{
    struct canvas *picture = &map->picture;
    uint32_t pick = scramble(x, y, map->seed) % TEXTURE_VARIETY;
    if (picture->thin) {
        canvas_put(picture, x, y, (uint32_t) "  %%%% #~"[band], on_ground(INK_GRASS, INK_DEEP));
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
static void paint_quarters(struct map *map, int x, int y, const enum band quarters[4])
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
    canvas_put(&map->picture, x, y, quadrants[mask],
               on_ground(bands[other].ground, bands[main].ground));
}

static void paint(struct map *map, const struct terrain *terrain)
{
    for (int y = 0; y < map->picture.height; y++) {
        for (int x = 0; x < map->picture.width; x++) {
            struct spot centre = spot_of(map->origin);
            centre.x += ((float)x + 0.5F) * map->units_per_column;
            centre.y += ((float)y + 0.5F) * map->units_per_row;
            if (!map->picture.unicode || !map->picture.rich) {
                paint_plain(map, x, y, band_at(terrain, centre));
                continue;
            }

            enum band quarters[4];
            for (int i = 0; i < 4; i++) {
                struct spot offset = {(i & 1 ? 0.25F : -0.25F) * map->units_per_column,
                                      (i & 2 ? 0.25F : -0.25F) * map->units_per_row};
                quarters[i] =
                    band_at(terrain, (struct spot){centre.x + offset.x, centre.y + offset.y});
            }
            paint_quarters(map, x, y, quarters);
        }
    }
}

static int32_t page_origin(int32_t origin, int32_t focus, int32_t size, int32_t span)
{
    bool is_near_edge = focus < origin + span / PAGE_MARGIN_PARTS ||
                        focus > origin + span - span / PAGE_MARGIN_PARTS;
    return int_clamp(is_near_edge ? focus - span / 2 : origin, 0, MAX(size - span, 0));
}

void map_follow(struct map *map, struct spot focus, struct point terrain_size, struct point span)
{
    map->origin.x = page_origin(map->origin.x, (int32_t)(focus.x * UNIT), terrain_size.x, span.x);
    map->origin.y = page_origin(map->origin.y, (int32_t)(focus.y * UNIT), terrain_size.y, span.y);
}

static uint32_t digest_of(const struct terrain *terrain, struct point span)
{
    uint32_t digest = scramble(span.x, span.y, terrain->seed) ^ (uint32_t)(uintptr_t)terrain->land;
    for (int i = 0; i < terrain->island_count; i++) {
        digest = scramble(terrain->islands[i].centre.x, terrain->islands[i].radius, digest);
    }
    return digest;
}

void map_draw(struct map *map, struct canvas *canvas, struct rect rect,
              const struct terrain *terrain, struct point span)
{
    struct canvas *picture = &map->picture;
    uint32_t digest = digest_of(terrain, span);
    map->rect = rect;
    map->origin = (struct point){int_clamp(map->origin.x, 0, terrain->size.x - span.x),
                                 int_clamp(map->origin.y, 0, terrain->size.y - span.y)};
    map->units_per_column = (float)span.x / UNIT / (float)MAX(rect.width, 1);
    map->units_per_row = (float)span.y / UNIT / (float)MAX(rect.height, 1);

    if (picture->width != rect.width || picture->height != rect.height ||
        picture->unicode != canvas->unicode || picture->rich != canvas->rich ||
        picture->thin != canvas->thin || map->painted_terrain != digest ||
        map->painted_origin.x != map->origin.x || map->painted_origin.y != map->origin.y) {
        canvas_resize(picture, rect.width, rect.height);
        canvas_clear(picture);
        picture->unicode = canvas->unicode;
        picture->rich = canvas->rich;
        picture->thin = canvas->thin;
        map->seed = terrain->seed;
        map->painted_terrain = digest;
        map->painted_origin = map->origin;
        paint(map, terrain);
    }
    canvas_paste(canvas, rect.x, rect.y, picture);
}

bool map_is_open(const struct map *map, int x, int y)
{
    const struct cell *cell = canvas_cell(&map->picture, x - map->rect.x, y - map->rect.y);
    return cell != NULL && cell->glyph == ' ' &&
           (cell->ground == INK_DEEP || cell->ground == INK_SHALLOW || cell->ground == INK_FIELD);
}

/* Each crest has its own phase, so only a few cells change in any one frame. */
void map_draw_waves(const struct map *map, struct canvas *canvas, int64_t now_ms)
{
    static const char crests[WAVE_BEATS + 1] = "-~~~~-   ";

    int count = map->rect.width * map->rect.height / WAVE_ONE_IN;
    for (int i = 0; i < count; i++) {
        int64_t beat =
            (now_ms + scramble(i, 0, map->seed) % (WAVE_BEATS * WAVE_BEAT_MS)) / WAVE_BEAT_MS;
        uint32_t hash = scramble(i, (int)(beat / WAVE_BEATS), map->seed);
        int x = map->rect.x + (int)(hash % (uint32_t)map->rect.width);
        int y = map->rect.y + (int)(hash / 4096 % (uint32_t)map->rect.height);
        char crest = crests[beat % WAVE_BEATS];
        if (map_is_open(map, x, y)) {
            canvas_put(canvas, x, y, (uint32_t)(crest == '-' && !canvas->rich ? ' ' : crest),
                       plain(INK_WAVE));
        }
    }
}

static uint8_t shaded(uint8_t ink)
{
    return ink == INK_FIELD || ink == INK_DEEP ? INK_UNSEEN : ink;
}

void map_shade(const struct map *map, struct canvas *canvas, int x, int y)
{
    struct cell *cell = canvas_cell(canvas, x, y);
    if (cell != NULL && canvas->rich) {
        cell->ink = shaded(cell->ink);
        cell->ground = shaded(cell->ground);
    } else if ((x + y * STIPPLE_COLUMNS / 2) % STIPPLE_COLUMNS == 0 && map_is_open(map, x, y)) {
        canvas_put(canvas, x, y, '`', plain(INK_UNSEEN));
    }
}

void map_free(struct map *map)
{
    canvas_free(&map->picture);
}
