/* game.ini */
#include <string.h>

#include "room/catalog/section.h"
#include "room/sim/terrain.h"

#define KEY(member) SETTING_AT(struct sea, member)
static const struct setting sea_keys[] = {
    {KEY(width), SETTING_NUMBER, NULL, 800, 8000, UNIT},
    {KEY(height), SETTING_NUMBER, NULL, 800, 8000, UNIT},
    {KEY(spawn_points), SETTING_NUMBER, NULL, 2, MAX_VEHICLES},
    {KEY(land_one_in), SETTING_NUMBER, NULL, 3, 1000},
    {KEY(smallest_island), SETTING_NUMBER, NULL, 10, 300, UNIT},
    {KEY(largest_island), SETTING_NUMBER, NULL, 10, 300, UNIT},
    {KEY(channel), SETTING_NUMBER, NULL, 30, 500, UNIT},
    {KEY(spawn_clearance), SETTING_NUMBER, NULL, 40, 500, UNIT},
    {KEY(spawn_lane), SETTING_NUMBER, NULL, 0, 500, UNIT},
};
#undef KEY

#define KEY(member) SETTING_AT(struct mode_rules, member)
static const struct setting mode_keys[] = {
    {KEY(aftermath), SETTING_NUMBER, NULL, 0, 30, TICKS_PER_S},
    {KEY(respawn_shield), SETTING_NUMBER, NULL, 0, 30, TICKS_PER_S},
};

static bool read_sea(struct ruleset *rules, const struct section *section, struct error *error)
{
    static const struct setting_table table = {sea_keys, COUNT_OF(sea_keys)};
    static const char *const own_keys[] = {"classic_vehicle", NULL};

    struct list classic;
    if (!section_read(section, &table, &rules->sea, own_keys, error) ||
        !section_list(section, "classic_vehicle", 1, 1, &classic, error)) {
        return false;
    }
    if (rules->sea.largest_island < rules->sea.smallest_island) {
        return SECTION_FAIL(section, section_line(section, "largest_island"), error,
                            "largest_island must be at least smallest_island");
    }

    int preset = catalog_find_preset(rules, classic.items[0]);
    if (preset < 0 || rules->presets[preset].seat_count != 1) {
        return SECTION_FAIL(section, classic.line, error,
                            "expected a vehicle with one seat, which vehicles/%s.ini is not",
                            classic.items[0]);
    }
    rules->classic_preset = (preset_id)preset;
    return true;
}

bool game_file_compile(struct ruleset *rules, const struct document *document, struct error *error)
{
    static const struct setting_table mode_table = {mode_keys, COUNT_OF(mode_keys)};
    static const char *const sections[] = {"sea", "modes", NULL};

    if (strcmp(document->asset->id, "game") != 0) {
        return FAIL(error, "%s:1: expected this file in a folder such as vehicles/ or weapons/",
                    document->asset->name);
    }
    if (!document_allow_only(document, sections, error)) {
        return false;
    }

    const struct section *sea = document_require(document, "sea", error);
    const struct section *modes = document_require(document, "modes", error);
    return sea != NULL && modes != NULL && read_sea(rules, sea, error) &&
           section_read(modes, &mode_table, &rules->modes, NULL, error);
}
