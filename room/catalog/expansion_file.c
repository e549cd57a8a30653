#include "room/catalog/expansion_file.h"

#include <string.h>

#include "room/catalog/lookup.h"
#include "room/catalog/zone_sites.h"

#define KEY(member) SETTING_AT(struct expansion, member)
static const struct setting rule_keys[] = {
    {KEY(respawn_delay), SETTING_NUMBER, NULL, 0, 30, TICKS_PER_S},
    {KEY(waypoint_time), SETTING_NUMBER, NULL, 1, 120, TICKS_PER_S},
    {KEY(stand_in_percent), SETTING_NUMBER, NULL, 100, 400},
    {KEY(zone_radius), SETTING_NUMBER, NULL, 40, 200, UNIT},
    {KEY(capture_time), SETTING_NUMBER, NULL, 1, 60, TICKS_PER_S},
    {KEY(points_to_win), SETTING_NUMBER, NULL, 1, 10000},
};

bool expansion_file_refuse_its_keys(const struct document *document, struct error *error)
{
    static const char *const keys[] = {"action", "blast_radius", "reach", "slack", "stands_in_for"};

    for (int place = 0; place < document->section_count; place++) {
        const struct section *section = &document->sections[place];
        for (int i = 0; i < COUNT_OF(keys); i++) {
            if (section_has(section, keys[i])) {
                return SECTION_FAIL(
                    section, section_line(section, keys[i]), error,
                    "older clients can't read the key '%s', so put this file at " EXPANSION_FOLDER
                    "%s",
                    keys[i], section->file);
            }
        }
    }
    return true;
}

/* A sea room without crews has one player to a vessel. */
static bool read_vehicles(struct ruleset *rules, enum theatre theatre,
                          const struct section *section, struct error *error)
{
    struct lineup *lineup = &rules->expansion.lineups[theatre];
    struct list list;
    if (!section_list(section, "vehicles", 1, MAX_LINEUP, &list, error)) {
        return false;
    }

    for (int i = 0; i < list.count; i++) {
        int index = catalog_find_preset(rules, list.items[i]);
        const struct preset *preset = index >= 0 ? &rules->presets[index] : NULL;
        if (preset == NULL || preset->theatre != (int32_t)theatre || !preset->seats[0].drives ||
            (theatre == THEATRE_SEA && preset->seat_count != 1)) {
            return SECTION_FAIL(section, list.line, error, "expected %s, which '%s' is not",
                                theatre == THEATRE_SEA ? "a vessel with one seat"
                                                       : "a land vehicle whose first seat drives",
                                list.items[i]);
        }
        lineup->presets[lineup->preset_count++] = (preset_id)index;
    }
    return true;
}

static bool read_maps(struct ruleset *rules, const struct section *section, struct error *error)
{
    struct lineup *lineup = &rules->expansion.lineups[THEATRE_LAND];
    struct list list;
    if (!section_list(section, "maps", 1, MAX_MAPS, &list, error)) {
        return false;
    }

    for (int i = 0; i < list.count; i++) {
        int map = catalog_find_map(rules, list.items[i]);
        if (map < 0) {
            return SECTION_FAIL(section, list.line, error,
                                "expected a map, but there is no maps/%s.txt", list.items[i]);
        }
        lineup->maps[lineup->map_count++] = map;
    }
    return true;
}

bool expansion_file_compile(struct ruleset *rules, const struct document *document,
                            struct error *error)
{
    static const char *const kinds[] = {"rules", "sea", "land", NULL};
    static const char *const sea_keys[] = {"vehicles", NULL};
    static const char *const land_keys[] = {"vehicles", "maps", NULL};
    static const struct setting_table rule_table = {rule_keys, COUNT_OF(rule_keys)};
    static const struct setting_table no_table = {rule_keys, 0};

    if (!document_allow_only(document, kinds, error)) {
        return false;
    }

    const struct section *own = document_require(document, "rules", error);
    const struct section *sea = document_require(document, "sea", error);
    const struct section *land = document_require(document, "land", error);
    rules->expansion.is_present = own != NULL && sea != NULL && land != NULL &&
                                  section_read(own, &rule_table, &rules->expansion, NULL, error) &&
                                  section_read(sea, &no_table, NULL, sea_keys, error) &&
                                  section_read(land, &no_table, NULL, land_keys, error) &&
                                  read_vehicles(rules, THEATRE_SEA, sea, error) &&
                                  read_vehicles(rules, THEATRE_LAND, land, error) &&
                                  read_maps(rules, land, error);

    for (int i = 0; i < rules->map_count && rules->expansion.is_present; i++) {
        if (rules->maps[i].zone_count == 0) {
            zone_sites_choose(&rules->maps[i]);
        }
    }
    return rules->expansion.is_present;
}
