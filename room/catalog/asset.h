/* Asset files as text with hashes. A shard and its clients compare the hashes, and build their
 * rules from the same texts. */
#pragma once

#include "base/error.h"
#include "room/sim/arena/ruleset.h"

enum {
    ASSET_HASH_SIZE = 32,
    ASSET_NAME_SIZE = 64,
    MAX_ASSETS = 256,
    MAX_ASSET_SET_SIZE = 8 << 20
};

/* In the order in which they are compiled: each may name those before it. */
enum asset_kind {
    ASSET_WEAPON,
    ASSET_FACTION,
    ASSET_VEHICLE,
    ASSET_MAP,
    ASSET_GAME,
    ASSET_CAMPAIGN,
    ASSET_KIND_COUNT
};

/* Clients of the first release can read only the classic pack, so whatever is newer lies in a
 * folder of its own, and its entries number on from the classic ones. */
enum asset_pack {
    PACK_CLASSIC,
    PACK_EXPANSION,
    PACK_COUNT
};

#define ASSET_ID_CHARACTERS "abcdefghijklmnopqrstuvwxyz0123456789-_"
#define EXPANSION_FOLDER "expansion/"

struct asset {
    char name[ASSET_NAME_SIZE]; /* such as "weapons/mine.ini" */
    char id[ASSET_ID_SIZE];     /* such as "mine" */
    enum asset_pack pack;
    enum asset_kind kind;
    uint8_t hash[ASSET_HASH_SIZE]; /* of the name and the text */
    char *text;                    /* without a byte order mark, and with \n line ends */
};

/* Sorted by pack, kind and name. A zeroed set is empty. */
struct asset_set {
    struct asset *assets;
    int count;
    size_t size; /* of all their texts */
};

/* Copies the text. Refuses a name that isn't one of an asset. */
bool asset_set_add(struct asset_set *set, const char *name, const char *text, struct error *error);

/* The same, for a file from a shard or a cache, which must have the hash that was asked for. */
bool asset_set_add_verified(struct asset_set *set, const char *name, const char *text,
                            const uint8_t hash[ASSET_HASH_SIZE], struct error *error);
bool asset_set_load(struct asset_set *set, const char *folder, struct error *error);

/* Adds the files in a folder, each in place of any that has its name. */
bool asset_set_overlay(struct asset_set *set, const char *folder, struct error *error);

/* The set, or only its classic pack. The result points into it, and is not to be freed. */
struct asset_set asset_set_part(const struct asset_set *set, bool with_expansion);
void asset_set_free(struct asset_set *set);

/* Whether asset_set_load() reads the file at this path inside its folder. */
bool asset_path_is_read(const char *path);

const struct asset *asset_set_find_hash(const struct asset_set *set,
                                        const uint8_t hash[ASSET_HASH_SIZE]);
const struct asset *asset_set_find_name(const struct asset_set *set, const char *name);

/* The sum of its files' hashes, whatever their order. Shards of every release compare this. */
void asset_set_sum(const struct asset_set *set, uint8_t sum[ASSET_HASH_SIZE]);
