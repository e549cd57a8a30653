/* A set of assets, checked and compiled into rules. It never changes once made. */
#pragma once

#include "room/catalog/asset.h"

struct catalog {
    struct asset_set files;
    struct ruleset rules;
};

/* Takes the files, also when it fails. An error names the file, the line and what was expected. */
struct catalog *catalog_compile(struct asset_set *files, struct error *error);

/* Also refuses what is likely a mistake, and logs a warning for each file that it leaves unread. */
struct catalog *catalog_load(const char *folder, struct error *error);
void catalog_free(struct catalog *catalog);

/* WEAPON_NONE, or -1, if there is none. */
weapon_id catalog_find_weapon(const struct ruleset *rules, const char *id);
int catalog_find_preset(const struct ruleset *rules, const char *id);
int catalog_find_faction(const struct ruleset *rules, const char *id);
