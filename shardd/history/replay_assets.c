#include "shardd/history/replay_assets.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "room/sync/replay_format.h"

static struct replay_assets *make(const struct asset_set *set)
{
    struct replay_assets *assets = memory_new(1, sizeof *assets);
    assets->holders = 1;
    asset_set_sum(set, assets->sum);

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
    /* By their hashes, since a newer catalog may come to lie at an older one's address. */
    uint8_t sum[ASSET_HASH_SIZE];
    asset_set_sum(set, sum);
    if (*latest == NULL || memcmp((*latest)->sum, sum, sizeof sum) != 0) {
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
