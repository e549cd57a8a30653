#include "shardd/backup/checksums.h"

#include <errno.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "shardd/backup/data_files.h"

/* A line is the sum, two blanks, and the name. */
enum {
    SUM_LENGTH = 2 * crypto_hash_sha256_BYTES,
    NAME_AT = SUM_LENGTH + 2,
    BLOCK_SIZE = 65536,
};

struct list {
    const char *folder;
    FILE *file;
};

static bool sum_file(const char *folder, const char *name, char sum[SUM_LENGTH + 1])
{
    struct path path = path_join(folder, name);
    FILE *file = fopen(path.text, "rbe");
    if (file == NULL) {
        return false;
    }

    uint8_t block[BLOCK_SIZE];
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    for (size_t size = sizeof block; size == sizeof block;) {
        size = fread(block, 1, sizeof block, file);
        crypto_hash_sha256_update(&state, block, size);
    }
    bool is_whole = ferror(file) == 0;
    fclose(file);

    uint8_t hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256_final(&state, hash);
    sodium_bin2hex(sum, SUM_LENGTH + 1, hash, sizeof hash);
    return is_whole;
}

static bool add_file(const struct list *list, const char *name, struct error *error)
{
    char sum[SUM_LENGTH + 1];
    return (sum_file(list->folder, name, sum) && fprintf(list->file, "%s  %s\n", sum, name) > 0) ||
           FAIL(error, "can't list the copy of %s: %s", name, strerror(errno));
}

static bool add_replay(const char *name, void *list, struct error *error)
{
    struct path path = path_join(REPLAYS_FOLDER, name);
    return add_file(list, path.text, error);
}

bool checksums_write(const char *folder, struct error *error)
{
    struct path path = path_join(folder, CHECKSUMS_FILE);
    struct path gateway_key = path_join(folder, GATEWAY_KEY_FILE);
    struct list list = {folder, fopen(path.text, "wxe")};
    if (list.file == NULL) {
        return FAIL(error, "can't write " CHECKSUMS_FILE ": %s", strerror(errno));
    }

    /* The database comes last, so a list that has been cut short is known by its absence. */
    bool listed = data_files_visit_replays(folder, add_replay, &list, error) &&
                  (!file_exists(gateway_key.text) || add_file(&list, GATEWAY_KEY_FILE, error)) &&
                  add_file(&list, SHARD_KEY_FILE, error) && add_file(&list, DATABASE_FILE, error);
    if (fclose(list.file) != 0 && listed) {
        return FAIL(error, "can't write " CHECKSUMS_FILE ": %s", strerror(errno));
    }
    return listed;
}

static bool verify_line(const char *line, const char *archive, const char *copy,
                        struct error *error)
{
    if (strlen(line) <= NAME_AT || line[SUM_LENGTH] != ' ' || strstr(line, "..") != NULL) {
        return FAIL(error, "%s/" CHECKSUMS_FILE " is damaged", archive);
    }

    char sum[SUM_LENGTH + 1];
    const char *name = line + NAME_AT;
    if (!sum_file(copy, name, sum)) {
        return FAIL(error, "%s/%s is missing", archive, name);
    }
    return strncmp(sum, line, SUM_LENGTH) == 0 ||
           FAIL(error, "%s/%s is damaged: it has changed since it was archived", archive, name);
}

bool checksums_verify(const char *archive, const char *copy, struct error *error)
{
    struct path path = path_join(archive, CHECKSUMS_FILE);
    FILE *list = fopen(path.text, "re");
    if (list == NULL) {
        return FAIL(error, "can't read %s: %s", path.text, strerror(errno));
    }

    bool matches = true;
    bool has_database = false;
    for (char line[NAME_AT + PATH_MAX]; matches && fgets(line, sizeof line, list) != NULL;) {
        line[strcspn(line, "\r\n")] = '\0';
        matches = verify_line(line, archive, copy, error);
        if (matches && strcmp(line + NAME_AT, DATABASE_FILE) == 0) {
            has_database = true;
        }
    }
    fclose(list);
    return matches && (has_database || FAIL(error, "%s is damaged: it is cut short", path.text));
}
