#include "client/assets/library.h"

#include <string.h>

#include "base/memory.h"

struct shelf {
    struct shelf *next;
    struct catalog *catalog;
};

bool library_open(struct library *library, const char *assets_folder, struct error *error)
{
    *library = (struct library){0};
    return asset_set_load(&library->files, assets_folder, error);
}

void library_close(struct library *library)
{
    while (library->shelves != NULL) {
        struct shelf *shelf = library->shelves;
        library->shelves = shelf->next;
        catalog_free(shelf->catalog);
        free(shelf);
    }
    asset_set_free(&library->files);
}

static bool is_made_of(const struct catalog *catalog, const struct asset_hash *hashes, int count)
{
    bool same = catalog->files.count == count;
    for (int i = 0; same && i < count; i++) {
        same = asset_set_find_hash(&catalog->files, hashes[i].bytes) != NULL;
    }
    return same;
}

static struct catalog *compile(const struct library *library, const struct asset_hash *hashes,
                               int count, struct error *error)
{
    struct asset_set chosen = {0};
    for (int i = 0; i < count; i++) {
        const struct asset *asset = asset_set_find_hash(&library->files, hashes[i].bytes);
        if (asset == NULL) {
            error_set(error, "the shard uses an asset that this client lacks");
        }
        if (asset == NULL || !asset_set_add(&chosen, asset->name, asset->text, error)) {
            asset_set_free(&chosen);
            return NULL;
        }
    }
    return catalog_compile(&chosen, error);
}

const struct catalog *library_catalog(struct library *library, const struct asset_hash *hashes,
                                      int count, struct error *error)
{
    for (const struct shelf *shelf = library->shelves; shelf != NULL; shelf = shelf->next) {
        if (is_made_of(shelf->catalog, hashes, count)) {
            return shelf->catalog;
        }
    }

    struct catalog *catalog = compile(library, hashes, count, error);
    if (catalog == NULL) {
        return NULL;
    }

    struct shelf *shelf = memory_new(1, sizeof *shelf);
    *shelf = (struct shelf){library->shelves, catalog};
    library->shelves = shelf;
    return catalog;
}

void library_adopt(struct library *library, struct asset_set *files)
{
    asset_set_free(&library->files);
    library->files = *files;
    library->changes++;
    *files = (struct asset_set){0};

    /* Now, since another client may bring other files before this one has logged in with these. */
    struct asset_hash hashes[MAX_LISTED_ASSETS];
    struct error reported_at_login;
    for (int i = 0; i < library->files.count; i++) {
        memcpy(hashes[i].bytes, library->files.assets[i].hash, ASSET_HASH_SIZE);
    }
    library_catalog(library, hashes, library->files.count, &reported_at_login);
}
