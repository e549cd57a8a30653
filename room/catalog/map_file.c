/* maps/NAME.txt: a [map] section, and then a picture of the tiles under [tiles]. */
#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "room/catalog/section.h"
#include "room/sim/route.h"

enum {
    LEAST_TILES = 8,
    SIDES = 2
};

static const struct setting keys[] = {{SETTING_AT(struct land_map, name), SETTING_TEXT}};

/* In the order of enum tile. */
static const char tile_letters[] = ".%~#";

struct reading {
    const struct section *section;
    struct land_map *map;
    int spawn_counts[SIDES];
    int spawn_lines[MAX_VEHICLES];
};

static bool read_tile(struct reading *reading, char letter, int column, int line,
                      struct error *error)
{
    struct land_map *map = reading->map;
    const char *tile = strchr(tile_letters, letter);
    int side = toupper((unsigned char)letter) - 'A';
    if (tile != NULL) {
        map->tiles[map->rows][column] = (uint8_t)(tile - tile_letters);
        return true;
    }
    if (side < 0 || side >= SIDES) {
        return SECTION_FAIL(
            reading->section, line, error,
            "column %d: expected . open, # wall, %% forest, ~ water, or A or B for a spawn point",
            column + 1);
    }
    if (reading->spawn_counts[side] == MAX_VEHICLES / SIDES) {
        return SECTION_FAIL(reading->section, line, error, "a side has at most %d spawn points",
                            MAX_VEHICLES / SIDES);
    }

    int point = SIDES * reading->spawn_counts[side]++ + side;
    map->spawns[point] =
        (struct point){column * TILE_SIZE + TILE_SIZE / 2, map->rows * TILE_SIZE + TILE_SIZE / 2};
    reading->spawn_lines[point] = line;
    return true;
}

/* Blanks around a row don't count, and nor does a comment after it. */
static bool read_row(struct reading *reading, const char *text, int line, struct error *error)
{
    struct land_map *map = reading->map;
    text += strspn(text, " \t");
    int columns = (int)strcspn(text, " \t\n");
    const char *rest = text + columns + strspn(text + columns, " \t");
    bool is_comment = text[0] == ';' || (text[0] == '#' && columns == 1);
    if (columns == 0 || is_comment) {
        return true;
    }

    if (strchr("\n;#", *rest) == NULL) {
        return SECTION_FAIL(reading->section, line, error,
                            "column %d: expected no blank inside a row; open ground is .",
                            columns + 1);
    }
    if (columns < LEAST_TILES || columns > MAX_MAP_TILES || map->rows == MAX_MAP_TILES) {
        return SECTION_FAIL(reading->section, line, error, "expected %d to %d tiles each way",
                            LEAST_TILES, MAX_MAP_TILES);
    }
    if (map->rows > 0 && columns != map->columns) {
        return SECTION_FAIL(reading->section, line, error,
                            "expected %d tiles like the first row, and found %d", map->columns,
                            columns);
    }

    map->columns = columns;
    for (int column = 0; column < columns; column++) {
        if (!read_tile(reading, text[column], column, line, error)) {
            return false;
        }
    }
    map->rows++;
    return true;
}

static bool check_spawn_points(const struct reading *reading, int line, struct error *error)
{
    struct land_map *map = reading->map;
    if (map->rows < LEAST_TILES) {
        return SECTION_FAIL(reading->section, line, error, "expected %d to %d rows under [tiles]",
                            LEAST_TILES, MAX_MAP_TILES);
    }
    if (reading->spawn_counts[0] == 0 || reading->spawn_counts[0] != reading->spawn_counts[1]) {
        return SECTION_FAIL(
            reading->section, line, error,
            "expected as many spawn points A as B, at least one, and found %d and %d",
            reading->spawn_counts[0], reading->spawn_counts[1]);
    }

    struct distances distances;
    map->spawn_count = SIDES * reading->spawn_counts[0];
    route_measure(&distances, map, map->spawns[0]);
    for (int i = 0; i < map->spawn_count; i++) {
        if (route_distance(&distances, map->spawns[i]) == ROUTE_NONE) {
            return SECTION_FAIL(reading->section, reading->spawn_lines[i], error,
                                "column %d: expected a way from this spawn point to the first A",
                                map->spawns[i].x / TILE_SIZE + 1);
        }
    }
    return true;
}

bool map_file_compile(struct ruleset *rules, const struct document *document, struct error *error)
{
    const struct section *section =
        document_sole_section(document, "map", rules->map_count, MAX_MAPS, error);
    if (section == NULL) {
        return false;
    }

    struct reading reading = {section, &rules->maps[rules->map_count++]};
    TEXT_COPY(reading.map->id, document->asset->id);
    if (!section_read(section, &(struct setting_table){keys, COUNT_OF(keys)}, reading.map, NULL,
                      error)) {
        return false;
    }
    if (document->picture == NULL) {
        return SECTION_FAIL(section, 1, error, "expected a [tiles] section");
    }

    int line = document->picture_line;
    for (const char *row = document->picture; *row != '\0'; line++) {
        if (!read_row(&reading, row, line, error)) {
            return false;
        }
        row += strcspn(row, "\n");
        row += *row == '\n';
    }
    return check_spawn_points(&reading, document->picture_line - 1, error);
}
