#include "shardd/store/fingerprint.h"

#include <sodium.h>
#include <string.h>

enum {
    /* The log's index, as SQLite's "WAL-mode File Format" lays it out, in words of 32 bits. */
    INDEX_REGION_BYTES = 32768,
    SALT_AT = 8,
    FRAMES_COPIED_AT = 24,
    FRAMES_ATTEMPTED_AT = 32,

    BLOCK_BYTES = 4096,
    HASHED_BYTES = 1 << 20,
};

static bool read_mark(sqlite3_file *file, struct checkpoint_mark *mark)
{
    volatile void *region = NULL;
    if (file->pMethods->xShmMap(file, 0, INDEX_REGION_BYTES, 0, &region) != SQLITE_OK ||
        region == NULL) {
        return false;
    }

    const volatile uint32_t *words = region;
    *mark = (struct checkpoint_mark){
        {words[SALT_AT], words[SALT_AT + 1]}, words[FRAMES_COPIED_AT], words[FRAMES_ATTEMPTED_AT]};
    return true;
}

static bool is_same_mark(const struct checkpoint_mark *a, const struct checkpoint_mark *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

/* Through SQLite's own descriptor, since closing another would drop its locks. */
static bool hash_start(sqlite3_file *file, uint8_t hash[FINGERPRINT_HASH_SIZE])
{
    sqlite3_int64 size;
    if (file->pMethods->xFileSize(file, &size) != SQLITE_OK) {
        return false;
    }

    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, FINGERPRINT_HASH_SIZE);
    crypto_generichash_update(&state, (const uint8_t *)&size, sizeof size);
    for (int64_t at = 0; at + BLOCK_BYTES <= MIN(size, HASHED_BYTES); at += BLOCK_BYTES) {
        uint8_t block[BLOCK_BYTES];
        if (file->pMethods->xRead(file, block, sizeof block, at) != SQLITE_OK) {
            return false;
        }
        crypto_generichash_update(&state, block, sizeof block);
    }
    crypto_generichash_final(&state, hash, FINGERPRINT_HASH_SIZE);
    return true;
}

bool fingerprint_update(struct fingerprint *fingerprint, struct database *database,
                        struct timespec modified)
{
    sqlite3_file *file = NULL;
    sqlite3_file_control(database->handle, "main", SQLITE_FCNTL_FILE_POINTER, &file);

    const struct fingerprint old = *fingerprint;
    if (!read_mark(file, &fingerprint->mark)) {
        return true;
    }
    if (old.is_taken && is_same_mark(&old.mark, &fingerprint->mark) &&
        old.modified.tv_sec == modified.tv_sec && old.modified.tv_nsec == modified.tv_nsec) {
        return true;
    }

    /* Another process may start a checkpoint at any moment, so the mark is read on both sides. */
    struct checkpoint_mark after;
    fingerprint->modified = modified;
    fingerprint->is_taken = hash_start(file, fingerprint->hash) && read_mark(file, &after);
    if (!old.is_taken || !fingerprint->is_taken) {
        return true;
    }

    bool may_be_checkpoint =
        !is_same_mark(&old.mark, &after) || after.frames_copied != after.frames_attempted;
    return may_be_checkpoint || memcmp(old.hash, fingerprint->hash, sizeof old.hash) == 0;
}
