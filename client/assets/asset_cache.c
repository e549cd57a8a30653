#include "client/assets/asset_cache.h"

#include <dirent.h>
#include <fcntl.h>
#include <sodium.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/config/keyfile.h"
#include "base/file.h"
#include "base/path.h"

enum {
    HEX_LENGTH = 2 * ASSET_HASH_SIZE,
    BLOCK_SIZE = 4096
};

static struct path cache_folder(void)
{
    struct path folder = path_user_folder(USER_CACHE);
    return path_join(folder.text, "assets");
}

static struct path path_for(const uint8_t hash[ASSET_HASH_SIZE])
{
    char hex[HEX_LENGTH + 1];
    struct path folder = cache_folder();
    return path_join(folder.text, sodium_bin2hex(hex, sizeof hex, hash, ASSET_HASH_SIZE));
}

/* A file holds what is hashed: the name, a zero byte, and the text. */
bool asset_cache_fetch(struct asset_set *set, const uint8_t hash[ASSET_HASH_SIZE])
{
    struct path path = path_for(hash);
    struct error ignored;
    size_t size;
    char *bytes = file_read(path.text, ASSET_NAME_SIZE + KEYFILE_MAX_SIZE, &size, &ignored);
    bool found = bytes != NULL && strlen(bytes) < size &&
                 asset_set_add_verified(set, bytes, bytes + strlen(bytes) + 1, hash, &ignored);
    if (found) {
        utimensat(AT_FDCWD, path.text, NULL, 0);
    }
    free(bytes);
    return found;
}

/* Returns whether it removed one, because the cache was too large. */
static bool evict_oldest(const char *folder)
{
    DIR *directory = opendir(folder);
    char oldest[HEX_LENGTH + 1] = "";
    time_t oldest_time = 0;
    int64_t total = 0;
    for (const struct dirent *file; directory != NULL && (file = readdir(directory)) != NULL;) {
        struct stat status;
        if (strlen(file->d_name) != HEX_LENGTH ||
            fstatat(dirfd(directory), file->d_name, &status, 0) != 0) {
            continue;
        }

        total += MAX(status.st_size, BLOCK_SIZE);
        if (oldest[0] == '\0' || status.st_mtime < oldest_time) {
            memcpy(oldest, file->d_name, sizeof oldest);
            oldest_time = status.st_mtime;
        }
    }

    bool evicted = total > ASSET_CACHE_SIZE && unlinkat(dirfd(directory), oldest, 0) == 0;
    if (directory != NULL) {
        closedir(directory);
    }
    return evicted;
}

void asset_cache_keep(const struct asset *asset)
{
    struct path folder = cache_folder();
    struct path path = path_for(asset->hash);
    struct buffer bytes = {0};
    struct error ignored;
    buffer_append(&bytes, asset->name, strlen(asset->name) + 1);
    buffer_append(&bytes, asset->text, strlen(asset->text));

    if (file_make_folder(folder.text, 0700, &ignored) &&
        file_replace(path.text, bytes.bytes, bytes.size, 0644, &ignored)) {
        while (evict_oldest(folder.text)) {
        }
    }
    buffer_release(&bytes);
}
