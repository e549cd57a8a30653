#include "room/catalog/catalog.h"

#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"
#include "room/catalog/campaign_file.h"
#include "room/catalog/expansion_file.h"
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

/* Files name each other by id alone, so one in the expansion can't stand in for a classic one. */
static bool has_own_id(const struct asset_set *files, const struct asset *asset,
                       struct error *error)
{
    for (const struct asset *other = files->assets; other < files->assets + files->count; other++) {
        if (asset->kind != ASSET_GAME && other->kind == asset->kind && other->pack < asset->pack &&
            strcasecmp(other->id, asset->id) == 0) {
            return FAIL(error, "%s:1: expected another file name than that of %s", asset->name,
                        other->name);
        }
    }
    return true;
}

static bool compile_one(struct catalog *catalog, const struct document *document,
                        struct error *error)
{
    struct ruleset *rules = &catalog->rules;
    const struct asset *asset = document->asset;
    if (asset->kind == ASSET_CAMPAIGN) {
        return campaign_file_compile(&catalog->campaign, rules, document, error);
    }
    if (asset->kind == ASSET_GAME && strcmp(asset->id, "game") != 0) {
        return FAIL(error, "%s:1: expected this file in a folder such as vehicles/ or weapons/",
                    asset->name);
    }
    if (asset->pack == PACK_EXPANSION) {
        return asset->kind == ASSET_GAME ? expansion_file_compile(rules, document, error)
                                         : compilers[asset->kind](rules, document, error);
    }

    bool compiled = expansion_file_refuse_its_keys(document, error) &&
                    compilers[asset->kind](rules, document, error);
    rules->classic =
        (struct classic_counts){rules->weapon_count, rules->preset_count, rules->map_count};
    return compiled;
}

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
                   has_own_id(&catalog->files, asset, error) &&
                   compile_one(catalog, &document, error);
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

static bool lay_mods(struct asset_set *files, const char *mods, struct error *error)
{
    char list[SETTING_TEXT_SIZE];
    TEXT_COPY(list, mods);
    for (char *rest = list; rest != NULL;) {
        const char *folder = text_trim(strsep(&rest, ":"));
        if (folder[0] == '\0') {
            continue;
        }
        if (!asset_set_overlay(files, folder, error)) {
            return false;
        }
        stray_files_warn(folder);
    }
    return true;
}

struct catalog *catalog_load(const char *folder, const char *mods, struct error *error)
{
    struct asset_set files = {0};
    if (!asset_set_load(&files, folder, error)) {
        return NULL;
    }

    /* Before compiling, since a stray file may be the reason that another can't be compiled. */
    stray_files_warn(folder);
    if (!lay_mods(&files, mods, error)) {
        asset_set_free(&files);
        return NULL;
    }

    struct catalog *catalog = compile(&files, READ_STRICTLY, error);
    if (catalog == NULL) {
        error_prefix(error, "in %s%s%s", folder, mods[0] != '\0' ? " with " : "", mods);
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
