#include "shardd/rooms/catalogs.h"

#include <string.h>

#include "base/memory.h"

struct kept_catalog {
    struct kept_catalog *next;
    struct catalog *catalog;
};

static bool has_same_files(const struct asset_set *a, const struct asset_set *b)
{
    bool same = a->count == b->count;
    for (int i = 0; same && i < a->count; i++) {
        same = memcmp(a->assets[i].hash, b->assets[i].hash, ASSET_HASH_SIZE) == 0;
    }
    return same;
}

const struct catalog *catalogs_keep(struct catalogs *catalogs, struct catalog *catalog)
{
    if (has_same_files(&catalogs->newest->files, &catalog->files)) {
        catalog_free(catalog);
        return catalogs->newest;
    }

    struct kept_catalog *kept = memory_new(1, sizeof *kept);
    *kept = (struct kept_catalog){catalogs->kept, catalog};
    catalogs->kept = kept;
    catalogs->has_old = true;
    return catalog;
}

const struct catalog *catalogs_inherit(struct catalogs *catalogs, struct catalog *catalog)
{
    struct asset_set classic = asset_set_part(&catalogs->newest->files, false);
    if (has_same_files(&classic, &catalog->files)) {
        catalog_free(catalog);
        return catalogs->newest;
    }
    return catalogs_keep(catalogs, catalog);
}

static void free_kept(struct kept_catalog **link)
{
    struct kept_catalog *kept = *link;
    *link = kept->next;
    catalog_free(kept->catalog);
    free(kept);
}

void catalogs_prune(struct catalogs *catalogs,
                    bool (*is_used)(const void *context, const struct catalog *catalog),
                    const void *context)
{
    for (struct kept_catalog **link = &catalogs->kept; *link != NULL;) {
        if ((*link)->catalog == catalogs->newest || is_used(context, (*link)->catalog)) {
            link = &(*link)->next;
        } else {
            free_kept(link);
        }
    }
}

void catalogs_destroy(struct catalogs *catalogs)
{
    while (catalogs->kept != NULL) {
        free_kept(&catalogs->kept);
    }
}
