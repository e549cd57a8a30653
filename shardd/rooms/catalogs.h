/* The shard's assets: the newest catalog, and those from before a reload that are still in use. */
#pragma once

#include "room/catalog/catalog.h"

struct catalogs {
    const struct catalog *newest;
    struct kept_catalog *kept; /* all that it has taken over, so not the first */
    bool has_old;              /* some room or session may use another than the newest */
};

/* Takes a catalog over. Returns it, or the newest if that has the same files. */
const struct catalog *catalogs_keep(struct catalogs *catalogs, struct catalog *catalog);

/* The same, for the first release's in a handover. Its rooms and clients use only the classic pack,
 * so the newest serves them if it has just that with the expansion. */
const struct catalog *catalogs_inherit(struct catalogs *catalogs, struct catalog *catalog);

/* Frees those, but for the newest, that `is_used` rejects. */
void catalogs_prune(struct catalogs *catalogs,
                    bool (*is_used)(const void *context, const struct catalog *catalog),
                    const void *context);
void catalogs_destroy(struct catalogs *catalogs);
