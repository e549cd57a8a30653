#include "room/catalog/campaign_file.h"

#include <sodium.h>
#include <string.h>

#include "base/macros.h"
#include "base/text.h"
#include "room/catalog/campaign_check.h"
#include "room/catalog/campaign_picture.h"
#include "room/catalog/lookup.h"
#include "room/settings/room_settings.h"
#include "room/sim/arena/options.h"

#define TERM(member) #member, offsetof(struct campaign, terms.member), sizeof(int32_t)
static const struct setting campaign_keys[] = {
    {SETTING_AT(struct campaign, name), SETTING_TEXT},
    {TERM(first_hold), SETTING_NUMBER, "50", 1, FULL_HOLD},
    {TERM(captured_hold), SETTING_NUMBER, "25", 1, FULL_HOLD},
    {TERM(win), SETTING_NUMBER, "35", 1, FULL_HOLD},
    {TERM(win_against_bots), SETTING_NUMBER, "20", 0, FULL_HOLD},
    {TERM(daily_against_bots), SETTING_NUMBER, "120", 0, 100000},
    {TERM(busy_day), SETTING_NUMBER, "10", 1, 100000},
    {SETTING_AT(struct campaign, battle_time), SETTING_NUMBER, "300", 1, MAX_ROUND_S},
    {SETTING_AT(struct campaign, allies), SETTING_CHOICE, "normal", 0, BOT_SKILLS - 1,
     .name_choice = room_skill_name},
};

/* A region's section as it is written, before the names in it are looked up. */
struct region_entry {
    char name[TITLE_SIZE];
    char letter[8];
    char owner[ASSET_ID_SIZE];
    char battlefield[ASSET_ID_SIZE];
    bool home;
    int32_t islands;
    bool coastlines;
    bool volcanoes;
};

static const char *const covers[] = {[COVER_NORMAL] = "normal",
                                     [COVER_NONE] = "none",
                                     [COVER_SPARSE] = "sparse",
                                     [COVER_DENSE] = "dense",
                                     NULL};

#define KEY(member) SETTING_AT(struct region_entry, member)
static const struct setting region_keys[] = {
    {KEY(name), SETTING_TEXT},
    {KEY(letter), SETTING_TEXT},
    {KEY(owner), SETTING_TEXT},
    {KEY(battlefield), SETTING_TEXT, ""},
    {KEY(home), SETTING_SWITCH, "false"},
    {KEY(islands), SETTING_CHOICE, "sparse", 0, COVER_DENSE, .choices = covers},
    {KEY(coastlines), SETTING_SWITCH, "false"},
    {KEY(volcanoes), SETTING_SWITCH, "false"},
};

struct reading {
    struct campaign *campaign;
    const struct ruleset *rules;
    const struct section *sections[MAX_REGIONS];
    char letters[MAX_REGIONS + 1];
};

/* Fails with the line of one of a region's keys. */
#define REGION_FAIL(reading, index, key, error, ...)                                               \
    SECTION_FAIL((reading)->sections[index], section_line((reading)->sections[index], key), error, \
                 __VA_ARGS__)

static bool read_factions(const struct reading *reading, const struct section *section,
                          struct error *error)
{
    int *factions = reading->campaign->factions;
    struct list list;
    if (!section_list(section, "factions", TEAM_SIDES, TEAM_SIDES, &list, error)) {
        return false;
    }

    for (int side = 0; side < TEAM_SIDES; side++) {
        factions[side] = catalog_find_faction(reading->rules, list.items[side]);
        if (factions[side] < 0) {
            return SECTION_FAIL(section, list.line, error,
                                "expected a faction, but there is no factions/%s.ini",
                                list.items[side]);
        }
    }
    return factions[0] != factions[1] ||
           SECTION_FAIL(section, list.line, error, "expected two different factions");
}

static bool read_garrisons(struct campaign *campaign, const struct section *section,
                           struct error *error)
{
    static const struct setting skill = {
        "garrisons", 0, sizeof(int32_t), SETTING_CHOICE,
        NULL,        0, BOT_SKILLS - 1,  .name_choice = room_skill_name};
    struct list list;
    if (!section_list(section, "garrisons", 1, MAX_GARRISONS, &list, error)) {
        return false;
    }

    campaign->garrison_count = list.count;
    for (int i = 0; i < list.count; i++) {
        if (!setting_parse(&skill, &campaign->garrisons[i], list.items[i], error)) {
            error_prefix(error, "%s:%d", section->file, list.line);
            return false;
        }
    }
    return true;
}

static bool read_head(const struct reading *reading, const struct document *document,
                      struct error *error)
{
    static const char *const own_keys[] = {"factions", "garrisons", NULL};
    static const struct setting_table table = {campaign_keys, COUNT_OF(campaign_keys)};
    const struct section *section = document_require(document, "campaign", error);
    return section != NULL && section_read(section, &table, reading->campaign, own_keys, error) &&
           read_factions(reading, section, error) &&
           read_garrisons(reading->campaign, section, error);
}

static bool read_battlefield(const struct reading *reading, int index, const char *battlefield,
                             struct error *error)
{
    static const char *const sea_keys[] = {"islands", "coastlines", "volcanoes"};
    struct region *region = &reading->campaign->regions[index];
    if (strcasecmp(battlefield, "sea") == 0) {
        region->theatre = THEATRE_SEA;
        return true;
    }
    if (battlefield[0] == '\0') {
        return REGION_FAIL(reading, index, "battlefield", error,
                           "the region '%s' has no battlefield; expected sea, or a map's id",
                           region->id);
    }

    for (int i = 0; i < COUNT_OF(sea_keys); i++) {
        if (section_has(reading->sections[index], sea_keys[i])) {
            return REGION_FAIL(reading, index, sea_keys[i], error,
                               "%s is only for a region whose battlefield is sea", sea_keys[i]);
        }
    }

    region->theatre = THEATRE_LAND;
    region->map = catalog_find_map(reading->rules, battlefield);
    if (region->map < 0) {
        return REGION_FAIL(reading, index, "battlefield", error,
                           "the region '%s' has no battlefield, since there is no maps/%s.txt",
                           region->id, battlefield);
    }
    return reading->rules->maps[region->map].spawn_count >= USUAL_SPAWN_POINTS ||
           REGION_FAIL(reading, index, "battlefield", error,
                       "the region '%s' needs a battlefield with %d spawn points, and %s has %d",
                       region->id, USUAL_SPAWN_POINTS, battlefield,
                       reading->rules->maps[region->map].spawn_count);
}

static bool read_owner(const struct reading *reading, int index, const char *owner,
                       struct error *error)
{
    struct campaign *campaign = reading->campaign;
    const struct faction *factions = reading->rules->factions;
    int faction = catalog_find_faction(reading->rules, owner);
    campaign->regions[index].first_owner = faction == campaign->factions[0] ? 0 : 1;
    return faction == campaign->factions[0] || faction == campaign->factions[1] ||
           REGION_FAIL(reading, index, "owner", error, "expected %s or %s as the owner of '%s'",
                       factions[campaign->factions[0]].id, factions[campaign->factions[1]].id,
                       campaign->regions[index].id);
}

static bool read_letter(struct reading *reading, int index, const char *letter, struct error *error)
{
    const char *id = reading->campaign->regions[index].id;
    if (strlen(letter) != 1 || strchr(PICTURE_REGION_LETTERS, letter[0]) == NULL) {
        return REGION_FAIL(reading, index, "letter", error,
                           "expected one of A-Z, a-z or 0-9 as the letter of '%s'", id);
    }

    const char *taken = strchr(reading->letters, letter[0]);
    reading->letters[index] = letter[0];
    return taken == NULL ||
           REGION_FAIL(reading, index, "letter", error, "'%s' has the same letter as '%s'", id,
                       reading->campaign->regions[taken - reading->letters].id);
}

static bool read_region(struct reading *reading, const struct section *section, struct error *error)
{
    static const char *const own_keys[] = {"neighbours", NULL};
    static const struct setting_table table = {region_keys, COUNT_OF(region_keys)};
    struct campaign *campaign = reading->campaign;
    struct region_entry entry = {0};
    if (campaign->region_count == MAX_REGIONS) {
        return SECTION_FAIL(section, section->entries[0].line, error,
                            "a campaign has at most %d regions", MAX_REGIONS);
    }
    if (section->id[0] == '\0' || section->id[strspn(section->id, ASSET_ID_CHARACTERS)] != '\0') {
        return SECTION_FAIL(section, section->entries[0].line, error,
                            "expected this key under [region ID], with an id of a-z, 0-9, - and _");
    }
    if (!section_read(section, &table, &entry, own_keys, error)) {
        return false;
    }
    if (campaign_find_region(campaign, entry.name) != NO_REGION ||
        campaign_find_region(campaign, section->id) != NO_REGION) {
        return SECTION_FAIL(section, section_line(section, "name"), error,
                            "another region has the name or id of '%s'", section->id);
    }

    int index = campaign->region_count++;
    struct region *region = &campaign->regions[index];
    *region = (struct region){.home = entry.home,
                              .islands = entry.islands,
                              .coastlines = entry.coastlines,
                              .volcanoes = entry.volcanoes};
    TEXT_COPY(region->id, section->id);
    TEXT_COPY(region->name, entry.name);
    reading->sections[index] = section;
    return read_letter(reading, index, entry.letter, error) &&
           read_owner(reading, index, entry.owner, error) &&
           read_battlefield(reading, index, entry.battlefield, error);
}

/* A border that either region names leads both ways. */
static bool read_neighbours(const struct reading *reading, int index, struct error *error)
{
    struct campaign *campaign = reading->campaign;
    struct list list;
    if (!section_list(reading->sections[index], "neighbours", 0, MAX_REGIONS, &list, error)) {
        return false;
    }

    for (int i = 0; i < list.count; i++) {
        int other = campaign_find_region(campaign, list.items[i]);
        if (other == NO_REGION || other == index) {
            return REGION_FAIL(reading, index, "neighbours", error,
                               "expected other regions, with commas between them, as the "
                               "neighbours of '%s', and not '%s'",
                               campaign->regions[index].id, list.items[i]);
        }
        campaign->regions[index].neighbours |= region_bit(other);
        campaign->regions[other].neighbours |= region_bit(index);
    }
    return true;
}

static void make_key(struct campaign *campaign)
{
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    for (int i = 0; i < campaign->region_count; i++) {
        const struct region *region = &campaign->regions[i];
        char line[2 * ASSET_ID_SIZE];
        TEXT_FORMAT(line, "%s %x %d %d\n", region->id, region->neighbours, region->first_owner,
                    region->home);
        crypto_hash_sha256_update(&state, (const uint8_t *)line, strlen(line));
    }

    uint8_t hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256_final(&state, hash);
    sodium_bin2hex(campaign->key, sizeof campaign->key, hash, sizeof campaign->key / 2);
}

bool campaign_file_compile(struct campaign *campaign, const struct ruleset *rules,
                           const struct document *document, struct error *error)
{
    static const char *const kinds[] = {"campaign", "region", NULL};
    if (!rules->expansion.is_present) {
        return true; /* there is no Conquest, and so no war */
    }

    struct reading reading = {campaign, rules};
    bool is_good = document_allow_only(document, kinds, error) &&
                   document_refuse_bare_headings(document, error) &&
                   read_head(&reading, document, error) &&
                   document_require(document, "region", error) != NULL;

    for (int i = 0; is_good && i < document->section_count; i++) {
        const struct section *section = &document->sections[i];
        is_good = strcmp(section->kind, "region") != 0 || read_region(&reading, section, error);
    }
    for (int i = 0; is_good && i < MAX_REGIONS && reading.sections[i] != NULL; i++) {
        is_good = read_neighbours(&reading, i, error);
    }

    if (is_good && document->mode == READ_STRICTLY) {
        campaign_check_tanks(campaign, rules, document_require(document, "campaign", error));
    }

    make_key(campaign);
    return is_good && campaign_check(campaign, rules, reading.sections, error) &&
           campaign_picture_read(campaign, reading.letters, document, error);
}
