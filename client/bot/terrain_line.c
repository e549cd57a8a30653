#include "client/bot/terrain_line.h"

#include "base/buffer.h"
#include "client/bot/measure.h"
#include "room/settings/room_settings.h"

enum {
    /* Half of a tile's diagonal, so that no part of an island lies in an open tile. */
    TILE_RADIUS = TILE_SIZE * 71 / 100
};

static char tile_letter(const struct terrain *terrain, struct point centre)
{
    static const char letters[] = {
        [TILE_OPEN] = '.', [TILE_FOREST] = 'T', [TILE_WATER] = '~', [TILE_WALL] = '#'};
    if (terrain->land != NULL) {
        return letters[terrain_tile(terrain, centre)];
    }
    bool is_island = terrain_touches(terrain, (struct circle){centre, TILE_RADIUS});
    return letters[is_island ? TILE_WALL : TILE_OPEN];
}

static json_t *describe_rows(const struct terrain *terrain)
{
    json_t *rows = json_array();
    for (int32_t y = 0; y < terrain->size.y; y += TILE_SIZE) {
        struct buffer row = {0};
        for (int32_t x = 0; x < terrain->size.x; x += TILE_SIZE) {
            char letter =
                tile_letter(terrain, (struct point){x + TILE_SIZE / 2, y + TILE_SIZE / 2});
            buffer_append(&row, &letter, 1);
        }
        json_array_append_new(rows, json_stringn((const char *)row.bytes, row.size));
        buffer_release(&row);
    }
    return rows;
}

json_t *terrain_line(const struct arena *arena, int round)
{
    const struct terrain *terrain = &arena->terrain;
    json_t *islands = json_array();
    for (int i = 0; i < terrain->island_count; i++) {
        json_array_append_new(islands, measure_circle(terrain->islands[i]));
    }

    json_t *spawns = json_array();
    for (int i = 0; i < terrain->spawn_count; i++) {
        json_array_append_new(spawns, measure_point(terrain->spawns[i].at));
    }

    /* clang-format off */
    return json_pack("{ss si ss ss? sf sf sf so so so}",
        "type", "terrain",
        "round", round,
        "theatre", room_theatre_name(arena->options.theatre),
        "map", terrain->land != NULL ? terrain->land->id : NULL,
        "width", measure_units(terrain->size.x),
        "height", measure_units(terrain->size.y),
        "tile_size", measure_units(TILE_SIZE),
        "rows", describe_rows(terrain),
        "islands", islands,
        "spawns", spawns);
    /* clang-format on */
}
