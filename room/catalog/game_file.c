#include "room/catalog/game_file.h"

#include <string.h>

#include "room/catalog/lookup.h"
#include "room/sim/arena/terrain.h"

#define KEY(member) SETTING_AT(struct sea, member)
static const struct setting sea_keys[] = {
    {KEY(width), SETTING_NUMBER, NULL, 800, 4000, UNIT},
    {KEY(height), SETTING_NUMBER, NULL, 800, 4000, UNIT},
    {KEY(spawn_points), SETTING_NUMBER, NULL, 2, MAX_VEHICLES},
    {KEY(land_one_in), SETTING_NUMBER, NULL, 3, 1000},
    {KEY(smallest_island), SETTING_NUMBER, NULL, 10, 300, UNIT},
    {KEY(largest_island), SETTING_NUMBER, NULL, 10, 300, UNIT},
    {KEY(channel), SETTING_NUMBER, NULL, 30, 500, UNIT},
    {KEY(spawn_clearance), SETTING_NUMBER, NULL, 40, 500, UNIT},
    {KEY(ocean_percent), SETTING_NUMBER, NULL, 100, 400},
    {KEY(volcano_every), SETTING_NUMBER, NULL, 1, 600, TICKS_PER_S},
    {KEY(volcano_warning), SETTING_NUMBER, NULL, 1, 30, TICKS_PER_S},
    {KEY(volcano_radius), SETTING_NUMBER, NULL, 10, 500, UNIT},
    {KEY(spawn_lane), SETTING_NUMBER, NULL, 0, 500, UNIT},
};
#undef KEY

#define KEY(member) SETTING_AT(struct mode_rules, member)
static const struct setting mode_keys[] = {
    {KEY(aftermath), SETTING_NUMBER, NULL, 0, 30, TICKS_PER_S},
    {KEY(seat_change), SETTING_NUMBER, NULL, 0, 30, TICKS_PER_S},
    {KEY(mark_time), SETTING_NUMBER, NULL, 0, 60, TICKS_PER_S},
    {KEY(forest_sight), SETTING_NUMBER, NULL, 0, 1000, UNIT},
    {KEY(respawn_shield), SETTING_NUMBER, NULL, 0, 30, TICKS_PER_S},
};

static const char *const bot_commands[] = {"none",      "advance",   "halt", "retreat",
                                           "hold-fire", "open-fire", NULL};
static const struct setting callout_keys[] = {
    {SETTING_AT(struct callout, text), SETTING_TEXT},
    {"bidding", offsetof(struct callout, command), SIZE_OF_MEMBER(struct callout, command),
     SETTING_CHOICE, "none", .choices = bot_commands},
};

static bool read_callouts(struct ruleset *rules, const struct document *document,
                          struct error *error)
{
    static const struct setting_table table = {callout_keys, COUNT_OF(callout_keys)};

    for (int place = 0; place < document->section_count; place++) {
        const struct section *section = &document->sections[place];
        if (strcmp(section->kind, "callout") != 0) {
            continue;
        }
        if (rules->callout_count == MAX_CALLOUTS) {
            return SECTION_FAIL(section, section->entries[0].line, error,
                                "there can be at most %d callouts", MAX_CALLOUTS);
        }
        if (!section_read(section, &table, &rules->callouts[rules->callout_count++], NULL, error)) {
            return false;
        }
    }
    return true;
}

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
    if (preset < 0 || rules->presets[preset].seat_count != 1 ||
        rules->presets[preset].theatre != THEATRE_SEA) {
        return SECTION_FAIL(section, classic.line, error,
                            "expected a vessel with one seat, which vehicles/%s.ini is not",
                            classic.items[0]);
    }
    rules->classic_preset = (preset_id)preset;
    return true;
}

bool game_file_compile(struct ruleset *rules, const struct document *document, struct error *error)
{
    static const struct setting_table mode_table = {mode_keys, COUNT_OF(mode_keys)};
    static const char *const sections[] = {"sea", "modes", "callout", NULL};

    if (!document_allow_only(document, sections, error)) {
        return false;
    }

    const struct section *sea = document_require(document, "sea", error);
    const struct section *modes = document_require(document, "modes", error);
    return sea != NULL && modes != NULL && read_sea(rules, sea, error) &&
           read_callouts(rules, document, error) &&
           section_read(modes, &mode_table, &rules->modes, NULL, error);
}
