/* A set of assets, checked and compiled into rules. It never changes once made. */
#pragma once

#include "room/catalog/asset.h"
#include "room/catalog/lookup.h"
#include "room/war/campaign.h"

struct catalog {
    struct asset_set files;
    struct campaign campaign;
    struct ruleset rules;
};

/* Takes the files, also when it fails. An error names the file, the line and what was expected. */
struct catalog *catalog_compile(struct asset_set *files, struct error *error);

/* Also refuses what is likely a mistake, and logs a warning for each file that it leaves unread.
 * `mods` are folders to lay over the first, in order, with colons between them. */
struct catalog *catalog_load(const char *folder, const char *mods, struct error *error);
void catalog_free(struct catalog *catalog);
