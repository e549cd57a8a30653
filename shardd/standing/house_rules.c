#include "shardd/standing/house_rules.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "room/lobby/lobby.h"
#include "room/settings/room_preset.h"
#include "room/war/battlefield.h"

enum {
    KEY_TEXT_LIMIT = 64
};

static const struct setting bots_row = {
    "bots", offsetof(struct house_rules, has_bots), sizeof(bool), SETTING_SWITCH, "no", 0, 1};

struct assignments {
    const char *const *words;
    int count;
};

/* The last that is given for a key, or NULL. */
static const char *value_of(const struct assignments *given, const char *key)
{
    size_t length = strlen(key);
    for (int i = given->count - 1; i >= 0; i--) {
        if (strncasecmp(given->words[i], key, length) == 0 && given->words[i][length] == '=') {
            return given->words[i] + length + 1;
        }
    }
    return NULL;
}

static bool check_key(const char *key, struct error *error)
{
    return strcasecmp(key, "bots") == 0 || strcasecmp(key, "region") == 0 ||
           setting_find(&room_settings_table, key, error) != NULL;
}

bool house_rules_has_key(const char *key)
{
    struct error ignored;
    return check_key(key, &ignored);
}

void house_rules_format(const struct house_rules *rules, char text[SETTING_TEXT_SIZE])
{
    text_format(text, SETTING_TEXT_SIZE, "%s%s%sbots=%s", rules->region[0] != '\0' ? "region=" : "",
                rules->region, rules->region[0] != '\0' ? " " : "", rules->has_bots ? "yes" : "no");
    for (int i = 0; i < room_settings_table.count; i++) {
        const struct setting *row = &room_settings_table.rows[i];
        char value[SETTING_TEXT_SIZE];
        setting_format(row, &rules->settings, value);
        if (room_setting_applies(row, &rules->settings) &&
            (row->type == SETTING_NUMBER || setting_number(row, &rules->settings) != 0)) {
            text_append(text, SETTING_TEXT_SIZE, " %s=%s", row->key, value);
        }
    }
}

static bool check_keys(const struct assignments *given, struct error *error)
{
    for (int i = 0; i < given->count; i++) {
        const char *word = given->words[i];
        size_t length = strcspn(word, "=");
        if (length == 0 || word[length] == '\0') {
            return FAIL(error,
                        "expected KEY=VALUE, not '%s'; the room's name comes first, and a value "
                        "with blanks needs quotes, as in \"region=Two Words\"",
                        word);
        }

        char key[KEY_TEXT_LIMIT];
        text_clean(key, sizeof key, word, length);
        if (!check_key(key, error)) {
            return false;
        }
    }
    return true;
}

const struct setting *house_rules_compare(const struct room_settings *one,
                                          const struct room_settings *other)
{
    for (int i = 0; i < room_settings_table.count; i++) {
        const struct setting *row = &room_settings_table.rows[i];
        if (setting_number(row, one) != setting_number(row, other)) {
            return row;
        }
    }
    return NULL;
}

int house_rules_region(const struct house_rules *rules, const struct catalog *catalog)
{
    return rules->region[0] != '\0' ? campaign_find_region(&catalog->campaign, rules->region)
                                    : NO_REGION;
}

/* A region's battlefield, with those of the chosen rules that leave it the same battle. */
static struct room_settings on_battlefield(const struct rooms *rooms, int region,
                                           const struct room_settings *chosen)
{
    const struct catalog *catalog = rooms->catalogs.newest;
    struct room_settings defaults = rooms_default_settings(rooms);
    struct room_settings settings =
        battlefield_settings(&catalog->campaign, region, &catalog->rules, &defaults);
    if (chosen != NULL) {
        settings.size = chosen->size;
        settings.time_per_round = chosen->time_per_round;
        settings.freeze_time = chosen->freeze_time;
        settings.friendly_fire = chosen->friendly_fire;
        settings.crews = chosen->crews;
        settings.watchable = chosen->watchable;
        settings.latecomers = chosen->latecomers;
    }
    return settings;
}

bool house_rules_settings(const struct house_rules *rules, const struct rooms *rooms,
                          struct room_settings *settings)
{
    const struct catalog *catalog = rooms->catalogs.newest;
    int region = house_rules_region(rules, catalog);
    *settings =
        region != NO_REGION ? on_battlefield(rooms, region, &rules->settings) : rules->settings;
    if (lobby_check_settings(&catalog->rules, settings) == REFUSAL_NONE) {
        return true;
    }

    *settings = rooms_default_settings(rooms);
    return false;
}

static bool begin_with_region(struct house_rules *rules, const struct rooms *rooms,
                              const char *name, struct error *error)
{
    const struct campaign *campaign = &rooms->catalogs.newest->campaign;
    int region = campaign_find_region(campaign, name);
    if (region == NO_REGION) {
        return FAIL(error, "no region is named '%s'; 'war' lists them", name);
    }

    TEXT_COPY(rules->region, campaign->regions[region].id);
    rules->settings = on_battlefield(rooms, region, NULL);
    rules->has_bots = true;
    return true;
}

static bool begin_with_preset(struct house_rules *rules, const struct rooms *rooms,
                              const char *name, struct error *error)
{
    const struct ruleset *ruleset = &rooms->catalogs.newest->rules;
    struct room_settings defaults = rooms_default_settings(rooms);
    rules->settings = defaults;
    if (name != NULL &&
        !setting_assign(&room_settings_table, &rules->settings, "preset", name, error)) {
        return false;
    }
    if (!room_is_classic(&rules->settings) && !ruleset->expansion.is_present) {
        return FAIL(error, "this shard has only the classic preset");
    }

    rules->settings =
        room_preset_settings((enum room_preset)rules->settings.preset, ruleset, &defaults);
    return true;
}

/* In the table's order, so that the order in which they were typed makes no difference. */
static bool apply(struct room_settings *settings, const struct rooms *rooms,
                  const struct assignments *given, struct error *error)
{
    const struct ruleset *ruleset = &rooms->catalogs.newest->rules;
    struct room_settings defaults = rooms_default_settings(rooms);
    for (int i = 0; i < room_settings_table.count; i++) {
        const struct setting *row = &room_settings_table.rows[i];
        const char *value = value_of(given, row->key);
        if (value == NULL) {
            continue;
        }
        if (!setting_parse(row, settings, value, error)) {
            return false;
        }
        if (strcmp(row->key, "preset") != 0) {
            room_preset_follow_change(settings, row, ruleset, &defaults, 0);
        }
    }
    return true;
}

/* One rule can bring another into line, which must not undo what was asked for. */
static bool check_granted(const struct room_settings *settings, const struct assignments *given,
                          const char *obstacle, struct error *error)
{
    for (int i = 0; i < room_settings_table.count; i++) {
        const struct setting *row = &room_settings_table.rows[i];
        const char *value = value_of(given, row->key);
        struct room_settings wanted = *settings;
        if (value != NULL && setting_parse(row, &wanted, value, error) &&
            house_rules_compare(&wanted, settings) != NULL) {
            char granted[SETTING_TEXT_SIZE];
            setting_format(row, settings, granted);
            return FAIL(error, "%s=%s doesn't go with %s; %s=%s does", row->key, value, obstacle,
                        row->key, granted);
        }
    }
    return true;
}

bool house_rules_parse(struct house_rules *rules, const struct rooms *rooms,
                       const char *const *words, int count, struct error *error)
{
    struct assignments given = {words, count};
    const char *region = value_of(&given, "region");
    const char *bots = value_of(&given, "bots");
    *rules = (struct house_rules){0};
    if (!check_keys(&given, error) ||
        !(region != NULL ? begin_with_region(rules, rooms, region, error)
                         : begin_with_preset(rules, rooms, value_of(&given, "preset"), error))) {
        return false;
    }

    rules->settings.watchable = true;
    if (!apply(&rules->settings, rooms, &given, error) ||
        (bots != NULL && !setting_parse(&bots_row, rules, bots, error))) {
        return false;
    }

    struct room_settings settings;
    if (!house_rules_settings(rules, rooms, &settings)) {
        return FAIL(error,
                    "the %s preset doesn't allow those rules; try another, such as preset=conquest",
                    room_preset_name(rules->settings.preset));
    }
    return check_granted(&settings, &given,
                         region != NULL ? "that region's battlefield" : "the other rules", error);
}
