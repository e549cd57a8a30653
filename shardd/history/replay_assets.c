#include "shardd/history/replay_assets.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "room/sync/replay_format.h"

/* By their hashes, since a newer catalog may come to lie at an older one's address. */
static void digest_set(const struct asset_set *set, uint8_t digest[ASSET_HASH_SIZE])
{
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, ASSET_HASH_SIZE);
    for (int i = 0; i < set->count; i++) {
        crypto_generichash_update(&state, set->assets[i].hash, ASSET_HASH_SIZE);
    }
    crypto_generichash_final(&state, digest, ASSET_HASH_SIZE);
}

static struct replay_assets *make(const struct asset_set *set)
{
    struct replay_assets *assets = memory_new(1, sizeof *assets);
    assets->holders = 1;
    digest_set(set, assets->digest);

    for (const struct asset *asset = set->assets; asset < set->assets + set->count; asset++) {
        size_t name_size = strlen(asset->name) + 1;
        size_t text_size = strlen(asset->text);
        record_begin(&assets->records, REPLAY_ASSET, name_size + text_size);
        buffer_append(&assets->records, asset->name, name_size);
        buffer_append(&assets->records, asset->text, text_size);
    }
    return assets;
}

struct replay_assets *replay_assets_hold(struct replay_assets **latest, const struct asset_set *set)
{
    uint8_t digest[ASSET_HASH_SIZE];
    digest_set(set, digest);
    if (*latest == NULL || memcmp((*latest)->digest, digest, sizeof digest) != 0) {
        replay_assets_release(*latest);
        *latest = make(set);
    }

    (*latest)->holders++;
    return *latest;
}

void replay_assets_release(struct replay_assets *assets)
{
    if (assets != NULL && --assets->holders == 0) {
        buffer_release(&assets->records);
        free(assets);
    }
}
