#include "room/catalog/asset.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <sodium.h>
#include <string.h>
#include <strings.h>

#include "base/config/keyfile.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"

static const struct {
    const char *folder; /* with its slash */
    const char *suffix;
    const char *only_name; /* where other files may lie beside it */
} kinds[ASSET_KIND_COUNT] = {
    [ASSET_WEAPON] = {"weapons/", ".ini"},
    [ASSET_VEHICLE] = {"vehicles/", ".ini"},
    [ASSET_FACTION] = {"factions/", ".ini"},
    [ASSET_MAP] = {"maps/", ".txt"},
    [ASSET_GAME] = {"", ".ini"},
    [ASSET_CAMPAIGN] = {"", ".txt", "campaign.txt"},
};

static bool is_of_kind(const char *name, int kind)
{
    const char *suffix = kinds[kind].suffix;
    if (kinds[kind].only_name != NULL) {
        return strcasecmp(name, kinds[kind].only_name) == 0;
    }
    return strlen(name) > strlen(suffix) &&
           strcasecmp(name + strlen(name) - strlen(suffix), suffix) == 0;
}

static const char *const pack_folders[PACK_COUNT] = {"", EXPANSION_FOLDER};

/* A member's faction is in the lobby of every room, so the expansion can add none. */
static bool pack_has(enum asset_pack pack, int kind)
{
    return kind != (pack == PACK_CLASSIC ? ASSET_CAMPAIGN : ASSET_FACTION);
}

/* Moves the path past its pack's folder. */
static enum asset_pack take_pack(const char **path)
{
    bool is_expansion = strncmp(*path, EXPANSION_FOLDER, strlen(EXPANSION_FOLDER)) == 0;
    enum asset_pack pack = is_expansion ? PACK_EXPANSION : PACK_CLASSIC;
    *path += strlen(pack_folders[pack]);
    return pack;
}

bool asset_path_is_read(const char *path)
{
    enum asset_pack pack = take_pack(&path);
    for (int kind = 0; kind < ASSET_KIND_COUNT; kind++) {
        size_t folder_length = strlen(kinds[kind].folder);
        if (pack_has(pack, kind) && strncmp(path, kinds[kind].folder, folder_length) == 0 &&
            strchr(path + folder_length, '/') == NULL && is_of_kind(path + folder_length, kind)) {
            return true;
        }
    }
    return false;
}

static bool identify(struct asset *asset, const char *name)
{
    TEXT_COPY(asset->name, name);
    for (char *at = asset->name; *at != '\0'; at++) {
        *at = (char)tolower((unsigned char)*at);
    }

    const char *path = asset->name;
    asset->pack = take_pack(&path);
    for (int kind = 0; kind < ASSET_KIND_COUNT; kind++) {
        size_t folder_length = strlen(kinds[kind].folder);
        if (!pack_has(asset->pack, kind) || strncmp(path, kinds[kind].folder, folder_length) != 0) {
            continue;
        }

        const char *id = path + folder_length;
        size_t length = strspn(id, ASSET_ID_CHARACTERS);
        if (length > 0 && length < sizeof asset->id && is_of_kind(id, kind) &&
            strcmp(id + length, kinds[kind].suffix) == 0) {
            text_clean(asset->id, sizeof asset->id, id, length);
            asset->kind = (enum asset_kind)kind;
            return true;
        }
    }
    return false;
}

static int compare_assets(const void *left, const void *right)
{
    const struct asset *a = left;
    const struct asset *b = right;
    if (a->pack != b->pack) {
        return (int)a->pack - (int)b->pack;
    }
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(a->name, b->name);
}

static void hash_asset(uint8_t hash[ASSET_HASH_SIZE], const char *name, const char *text)
{
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, (const uint8_t *)name, strlen(name) + 1);
    crypto_hash_sha256_update(&state, (const uint8_t *)text, strlen(text));
    crypto_hash_sha256_final(&state, hash);
}

bool asset_set_add(struct asset_set *set, const char *name, const char *text, struct error *error)
{
    struct asset asset = {0};
    if (!identify(&asset, name)) {
        return FAIL(error,
                    "%s: an asset's file name is 1 to %d of a-z, 0-9, - and _ before its ending",
                    name, ASSET_ID_SIZE - 1);
    }
    if (asset_set_find_name(set, asset.name) != NULL) {
        return FAIL(error, "%s: another file has this name in another letter case", name);
    }
    if (set->count == MAX_ASSETS) {
        return FAIL(error, "%s: there can be at most %d asset files", name, MAX_ASSETS);
    }

    size_t length = strlen(text);
    if (set->size + length > MAX_ASSET_SET_SIZE) {
        return FAIL(error, "%s: the assets can be at most %d bytes in all", name,
                    MAX_ASSET_SET_SIZE);
    }

    set->size += length;
    asset.text = memcpy(memory_new(length + 1, 1), text, length);

    hash_asset(asset.hash, asset.name, text);

    set->assets = memory_resize(set->assets, (size_t)(set->count + 1) * sizeof asset);
    set->assets[set->count++] = asset;
    qsort(set->assets, (size_t)set->count, sizeof asset, compare_assets);
    return true;
}

bool asset_set_add_verified(struct asset_set *set, const char *name, const char *text,
                            const uint8_t hash[ASSET_HASH_SIZE], struct error *error)
{
    struct asset named;
    uint8_t actual[ASSET_HASH_SIZE];
    hash_asset(actual, name, text);
    if (memcmp(actual, hash, ASSET_HASH_SIZE) != 0 || !identify(&named, name) ||
        strcmp(named.name, name) != 0) {
        return FAIL(error, "'%s' is not the asset that was asked for", name);
    }
    return asset_set_add(set, name, text, error);
}

static bool load_file(struct asset_set *set, const char *folder, const char *name,
                      struct error *error)
{
    struct path path = path_join(folder, name);
    char *text = keyfile_load(path.text, error);
    bool loaded = text != NULL && asset_set_add(set, name, text, error);
    free(text);
    return loaded;
}

static bool load_kind(struct asset_set *set, const char *folder, enum asset_pack pack,
                      enum asset_kind kind, struct error *error)
{
    char inside[ASSET_NAME_SIZE];
    TEXT_FORMAT(inside, "%s%s", pack_folders[pack], kinds[kind].folder);
    struct path path = path_join(folder, inside);
    DIR *directory = opendir(path.text);
    if (directory == NULL) {
        return (errno == ENOENT && inside[0] != '\0') ||
               FAIL(error, "can't read the assets in %s: %s", path.text, strerror(errno));
    }

    bool loaded = true;
    for (const struct dirent *file = readdir(directory); loaded && file != NULL;
         file = readdir(directory)) {
        if (file->d_name[0] != '.' && is_of_kind(file->d_name, kind)) {
            char name[2 * NAME_MAX];
            TEXT_FORMAT(name, "%s%s", inside, file->d_name);
            loaded = load_file(set, folder, name, error);
        }
    }
    closedir(directory);
    return loaded;
}

bool asset_set_load(struct asset_set *set, const char *folder, struct error *error)
{
    for (enum asset_pack pack = 0; pack < PACK_COUNT; pack++) {
        for (enum asset_kind kind = 0; kind < ASSET_KIND_COUNT; kind++) {
            if (pack_has(pack, kind) && !load_kind(set, folder, pack, kind, error)) {
                asset_set_free(set);
                return false;
            }
        }
    }
    return true;
}

bool asset_set_overlay(struct asset_set *set, const char *folder, struct error *error)
{
    struct asset_set merged = {0};
    bool loaded = asset_set_load(&merged, folder, error);
    for (int i = 0; loaded && i < set->count; i++) {
        const struct asset *asset = &set->assets[i];
        loaded = asset_set_find_name(&merged, asset->name) != NULL ||
                 asset_set_add(&merged, asset->name, asset->text, error);
    }

    asset_set_free(loaded ? set : &merged);
    if (loaded) {
        *set = merged;
    }
    return loaded;
}

struct asset_set asset_set_part(const struct asset_set *set, bool with_expansion)
{
    struct asset_set part = *set;
    while (!with_expansion && part.count > 0 && part.assets[part.count - 1].pack != PACK_CLASSIC) {
        part.count--;
    }
    return part;
}

void asset_set_free(struct asset_set *set)
{
    for (int i = 0; i < set->count; i++) {
        free(set->assets[i].text);
    }
    free(set->assets);
    *set = (struct asset_set){0};
}

const struct asset *asset_set_find_hash(const struct asset_set *set,
                                        const uint8_t hash[ASSET_HASH_SIZE])
{
    for (int i = 0; i < set->count; i++) {
        if (memcmp(set->assets[i].hash, hash, ASSET_HASH_SIZE) == 0) {
            return &set->assets[i];
        }
    }
    return NULL;
}

const struct asset *asset_set_find_name(const struct asset_set *set, const char *name)
{
    for (int i = 0; i < set->count; i++) {
        if (strcmp(set->assets[i].name, name) == 0) {
            return &set->assets[i];
        }
    }
    return NULL;
}

void asset_set_sum(const struct asset_set *set, uint8_t sum[ASSET_HASH_SIZE])
{
    memset(sum, 0, ASSET_HASH_SIZE);
    for (int i = 0; i < set->count; i++) {
        sodium_add(sum, set->assets[i].hash, ASSET_HASH_SIZE);
    }
}
