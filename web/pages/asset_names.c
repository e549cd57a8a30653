#include "web/pages/asset_names.h"

#include <string.h>

#include "base/json.h"
#include "room/catalog/lookup.h"

/* NULL if there is none. */
static const char *find_name(const struct ruleset *rules, const char *kind, const char *id)
{
    if (strcmp(kind, "weapon") == 0) {
        weapon_id weapon = catalog_find_weapon(rules, id);
        return weapon != WEAPON_NONE ? rules->weapons[weapon].name : NULL;
    }
    if (strcmp(kind, "vehicle") == 0) {
        int preset = catalog_find_preset(rules, id);
        return preset >= 0 ? rules->presets[preset].name : NULL;
    }
    if (strcmp(kind, "faction") == 0) {
        int faction = catalog_find_faction(rules, id);
        return faction >= 0 ? rules->factions[faction].name : NULL;
    }

    int map = catalog_find_map(rules, id);
    if (map >= 0) {
        return rules->maps[map].name;
    }
    return strcmp(id, "sea") == 0 ? "At sea" : NULL;
}

void asset_names_show(const struct ruleset *rules, const char *kind, json_t *row, const char *key)
{
    const char *id = json_get_text(row, key);
    const char *name = find_name(rules, kind, id);
    if (name != NULL) {
        json_object_set_new(row, key, json_string(name));
    } else if (strcmp(id, "unknown") == 0 || strcmp(id, "none") == 0) {
        json_object_del(row, key);
    }
}
