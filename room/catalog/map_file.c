#include "room/catalog/map_file.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "room/sim/arena/route.h"

enum {
    LEAST_TILES = 8
};

static const struct setting keys[] = {{SETTING_AT(struct land_map, name), SETTING_TEXT}};

/* In the order of enum tile. */
static const char tile_letters[] = ".%~#";

struct reading {
    const struct section *section;
    struct land_map *map;
    int spawn_counts[TEAM_SIDES];
    int spawn_lines[MAX_VEHICLES];
    bool may_have_zones;
    int zone_lines[ZONES]; /* 0 until it has been read */
};

static struct point middle_of_tile(const struct land_map *map, int column)
{
    return (struct point){column * TILE_SIZE + TILE_SIZE / 2,
                          map->rows * TILE_SIZE + TILE_SIZE / 2};
}

static bool read_zone(struct reading *reading, int zone, int column, int line, struct error *error)
{
    if (!reading->may_have_zones) {
        return SECTION_FAIL(
            reading->section, line, error,
            "column %d: older clients can't read a zone, so put this file under " EXPANSION_FOLDER,
            column + 1);
    }
    if (reading->zone_lines[zone] != 0) {
        return SECTION_FAIL(reading->section, line, error,
                            "column %d: zone %d is already on line %d", column + 1, zone + 1,
                            reading->zone_lines[zone]);
    }

    reading->map->zones[zone] = middle_of_tile(reading->map, column);
    reading->map->zone_count++;
    reading->zone_lines[zone] = line;
    return true;
}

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
    if (letter >= '1' && letter < '1' + ZONES) {
        return read_zone(reading, letter - '1', column, line, error);
    }
    if (side < 0 || side >= TEAM_SIDES) {
        return SECTION_FAIL(
            reading->section, line, error,
            "column %d: expected . open, # wall, %% forest, ~ water, or A or B for a spawn point",
            column + 1);
    }
    if (reading->spawn_counts[side] == MAX_VEHICLES / TEAM_SIDES) {
        return SECTION_FAIL(reading->section, line, error, "a side has at most %d spawn points",
                            MAX_VEHICLES / TEAM_SIDES);
    }

    int point = TEAM_SIDES * reading->spawn_counts[side]++ + side;
    map->spawns[point] = middle_of_tile(map, column);
    reading->spawn_lines[point] = line;
    return true;
}

/* A # is a wall, and also starts a comment. Takes a line from such a # on, and tells whether it
 * looks more like tiles than like words. */
static bool looks_like_tiles(const char *text)
{
    size_t length = strcspn(text, ";\n");
    int tiles = 0;
    int others = 0;
    for (size_t i = 1; i < length; i++) {
        if (strchr(tile_letters, text[i]) != NULL) {
            tiles++;
        } else if (strchr("ABab \t", text[i]) == NULL) {
            others++;
        }
    }
    return tiles > others || (others == 0 && length >= LEAST_TILES);
}

/* Takes a line of the picture, which may hold a row and then a comment. */
static bool check_comment(const struct section *section, const char *text, int line,
                          struct error *error)
{
    text += strspn(text, " \t");
    size_t columns = strcspn(text, " \t\n");
    const char *rest = text + columns + strspn(text + columns, " \t");
    bool is_doubtful = false;
    if (text[0] == '#' && columns == 1) {
        is_doubtful = looks_like_tiles(text);
    } else if (text[0] != ';' && rest[0] == '#') {
        bool is_lone_wall = strspn(rest + 1, " \t") == strcspn(rest + 1, "\n");
        is_doubtful = is_lone_wall || looks_like_tiles(rest);
    }
    return !is_doubtful ||
           SECTION_FAIL(section, line, error,
                        "column %zu: expected no blank inside a row; open ground is . and a "
                        "comment that looks like tiles starts with ;",
                        columns + 1);
}

/* Above [tiles], a row that begins with a wall would pass for a comment. A line of nothing but #
 * is taken for a rule between comments. */
static bool check_head(const struct section *section, const struct document *document,
                       struct error *error)
{
    const char *text = document->asset->text;
    for (int line = 1; line < document->picture_line; line++) {
        text += strspn(text, " \t");
        size_t columns = strspn(text, ".%~#ABab");
        bool fills_line = text[columns + strspn(text + columns, " \t")] == '\n';
        if (fills_line && strcspn(text, ".%~") < columns) {
            return SECTION_FAIL(section, line, error, "expected this row under [tiles]");
        }
        text += strcspn(text, "\n");
        if (*text == '\n') {
            text++;
        }
    }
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
    map->spawn_count = TEAM_SIDES * reading->spawn_counts[0];
    route_measure(&distances, map, map->spawns[0]);
    for (int i = 0; i < map->spawn_count; i++) {
        if (route_distance(&distances, map->spawns[i]) == ROUTE_NONE) {
            return SECTION_FAIL(reading->section, reading->spawn_lines[i], error,
                                "column %d: expected a way from this spawn point to the first A",
                                map->spawns[i].x / TILE_SIZE + 1);
        }
    }

    for (int i = 0; i < ZONES && map->zone_count > 0; i++) {
        if (reading->zone_lines[i] == 0 ||
            route_distance(&distances, map->zones[i]) == ROUTE_NONE) {
            return SECTION_FAIL(reading->section, MAX(reading->zone_lines[i], line), error,
                                "expected a zone %d that can be reached from the first A", i + 1);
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

    struct reading reading = {section, &rules->maps[rules->map_count++],
                              .may_have_zones = document->asset->pack == PACK_EXPANSION};
    TEXT_COPY(reading.map->id, document->asset->id);
    if (!section_read(section, &(struct setting_table){keys, COUNT_OF(keys)}, reading.map, NULL,
                      error)) {
        return false;
    }
    if (document->picture == NULL) {
        return SECTION_FAIL(section, 1, error, "expected a [tiles] section");
    }

    bool is_strict = document->mode == READ_STRICTLY;
    if (is_strict && !check_head(section, document, error)) {
        return false;
    }

    int line = document->picture_line;
    for (const char *row = document->picture; *row != '\0'; line++) {
        if ((is_strict && !check_comment(section, row, line, error)) ||
            !read_row(&reading, row, line, error)) {
            return false;
        }
        row += strcspn(row, "\n");
        if (*row == '\n') {
            row++;
        }
    }
    return check_spawn_points(&reading, document->picture_line - 1, error);
}
