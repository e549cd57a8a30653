#include "room/catalog/catalog.h"

#include "base/memory.h"
#include "room/catalog/faction_file.h"
#include "room/catalog/game_file.h"
#include "room/catalog/map_file.h"
#include "room/catalog/section.h"
#include "room/catalog/stray_files.h"
#include "room/catalog/vehicle_file.h"
#include "room/catalog/weapon_file.h"

typedef bool compiler(struct ruleset *rules, const struct document *document, struct error *error);

static compiler *const compilers[ASSET_KIND_COUNT] = {
    [ASSET_WEAPON] = weapon_file_compile,   [ASSET_VEHICLE] = vehicle_file_compile,
    [ASSET_FACTION] = faction_file_compile, [ASSET_MAP] = map_file_compile,
    [ASSET_GAME] = game_file_compile,
};

static bool compile_all(struct catalog *catalog, enum reading_mode mode, struct error *error)
{
    if (asset_set_find_name(&catalog->files, "game.ini") == NULL) {
        return FAIL(error, "game.ini is missing");
    }

    bool compiled = true;
    for (int i = 0; compiled && i < catalog->files.count; i++) {
        const struct asset *asset = &catalog->files.assets[i];
        struct document document;
        compiled = document_parse(&document, asset, mode, error) &&
                   compilers[asset->kind](&catalog->rules, &document, error);
        document_free(&document);
    }
    return compiled;
}

static struct catalog *compile(struct asset_set *files, enum reading_mode mode, struct error *error)
{
    struct catalog *catalog = memory_new(1, sizeof *catalog);
    catalog->files = *files;
    *files = (struct asset_set){0};

    if (!compile_all(catalog, mode, error)) {
        catalog_free(catalog);
        return NULL;
    }
    return catalog;
}

struct catalog *catalog_compile(struct asset_set *files, struct error *error)
{
    return compile(files, READ_AS_ACCEPTED, error);
}

struct catalog *catalog_load(const char *folder, struct error *error)
{
    struct asset_set files = {0};
    if (!asset_set_load(&files, folder, error)) {
        return NULL;
    }

    /* Before compiling, since a stray file may be the reason that another can't be compiled. */
    stray_files_warn(folder);

    struct catalog *catalog = compile(&files, READ_STRICTLY, error);
    if (catalog == NULL) {
        error_prefix(error, "in %s", folder);
    }
    return catalog;
}

void catalog_free(struct catalog *catalog)
{
    if (catalog != NULL) {
        asset_set_free(&catalog->files);
        free(catalog);
    }
}
