#include "client/assets/download.h"

#include "base/config/keyfile.h"
#include "base/memory.h"
#include "client/assets/asset_cache.h"

struct download *download_new(const struct welcome *welcome, const struct asset_set *at_hand,
                              bool uses_cache)
{
    struct download *download = memory_new(1, sizeof *download);
    download->uses_cache = uses_cache;
    for (const struct asset_hash *hash = welcome->assets;
         hash < welcome->assets + welcome->assets_count; hash++) {
        struct error ignored;
        const struct asset *asset = asset_set_find_hash(at_hand, hash->bytes);
        bool has_it = asset != NULL
                          ? asset_set_add(&download->gathered, asset->name, asset->text, &ignored)
                          : uses_cache && asset_cache_fetch(&download->gathered, hash->bytes);
        if (!has_it) {
            download->wanted[download->wanted_count++] = *hash;
        }
    }
    return download;
}

void download_free(struct download *download)
{
    if (download != NULL) {
        asset_set_free(&download->gathered);
        buffer_release(&download->text);
        free(download);
    }
}

bool download_next_request(const struct download *download, struct ask_asset *request)
{
    if (download->done_count == download->wanted_count) {
        return false;
    }

    *request =
        (struct ask_asset){download->wanted[download->done_count], (int32_t)download->text.size};
    return true;
}

bool download_take_part(struct download *download, const struct asset_part *part,
                        struct error *error)
{
    struct buffer *text = &download->text;
    int64_t left = (int64_t)part->size - (int64_t)text->size;
    if (download->done_count == download->wanted_count || part->size > KEYFILE_MAX_SIZE ||
        part->bytes_size != MIN(left, ASSET_PART_SIZE)) {
        return FAIL(error, "'%s' is too large, or is not the asset that was asked for", part->name);
    }

    download->text_size = part->size;
    buffer_append(text, part->bytes, (size_t)part->bytes_size);
    if (part->bytes_size < left) {
        return true;
    }

    const uint8_t *hash = download->wanted[download->done_count++].bytes;
    buffer_append(text, "", 1);
    bool added = asset_set_add_verified(&download->gathered, part->name, (const char *)text->bytes,
                                        hash, error);
    if (added && download->uses_cache) {
        asset_cache_keep(asset_set_find_hash(&download->gathered, hash));
    }
    buffer_release(text);
    return added;
}

double download_progress(const struct download *download)
{
    return (download->done_count + (double)download->text.size / MAX(download->text_size, 1)) /
           MAX(download->wanted_count, 1);
}
