#include "room/catalog/lookup.h"

#include <strings.h>

weapon_id catalog_find_weapon(const struct ruleset *rules, const char *id)
{
    for (int i = 1; i <= rules->weapon_count; i++) {
        if (strcasecmp(rules->weapons[i].id, id) == 0) {
            return (weapon_id)i;
        }
    }
    return WEAPON_NONE;
}

int catalog_find_preset(const struct ruleset *rules, const char *id)
{
    for (int i = 0; i < rules->preset_count; i++) {
        if (strcasecmp(rules->presets[i].id, id) == 0) {
            return i;
        }
    }
    return -1;
}

int catalog_find_faction(const struct ruleset *rules, const char *id)
{
    for (int i = 0; i < rules->faction_count; i++) {
        if (strcasecmp(rules->factions[i].id, id) == 0) {
            return i;
        }
    }
    return NO_FACTION;
}

int catalog_find_map(const struct ruleset *rules, const char *id)
{
    for (int i = 0; i < rules->map_count; i++) {
        if (strcasecmp(rules->maps[i].id, id) == 0) {
            return i;
        }
    }
    return -1;
}
