#include "shardd/backup/data_archive.h"

#include <dirent.h>
#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "shardd/backup/checksums.h"
#include "shardd/backup/data_files.h"
#include "shardd/backup/interruption.h"
#include "shardd/store/database_copy.h"
#include "shardd/store/schema.h"

static bool is_free(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0) {
        return true;
    }

    struct dirent **entries;
    int count = S_ISDIR(status.st_mode) ? scandir(path, &entries, NULL, NULL) : -1;
    for (int i = 0; i < count; i++) {
        free(entries[i]);
    }
    if (count >= 0) {
        free(entries);
    }
    return count == 2; /* "." and ".." */
}

static bool copy_database(struct database *database, const char *draft, struct error *error)
{
    struct path path = path_join(draft, DATABASE_FILE);
    struct database copy;
    if (!database_copy_write(database, path.text, error) ||
        !schema_open_checked(&copy, path.text, "the shard's database", error)) {
        return false;
    }
    sql_close(&copy);
    return true;
}

/* The replays come before the database, which then knows of every name in them, for `forget`. */
static bool fill(struct database *database, const char *data_folder, const char *draft,
                 struct error *error)
{
    struct path gateway_key = path_join(data_folder, GATEWAY_KEY_FILE);
    return data_files_copy_key(data_folder, draft, SHARD_KEY_FILE, error) &&
           (!file_exists(gateway_key.text) ||
            data_files_copy_key(data_folder, draft, GATEWAY_KEY_FILE, error)) &&
           data_files_copy_replays(data_folder, draft, error) &&
           copy_database(database, draft, error) && checksums_write(draft, error) &&
           data_files_sync(draft, error) && interruption_check(error);
}

static bool write_from(struct database *database, const char *data_folder, const char *archive,
                       struct error *error)
{
    struct path parent = path_of(archive);
    if (!file_make_folder(dirname(parent.text), 0700, error)) {
        return false;
    }

    /* SQLite would take a name that begins with "file:" for a URI. */
    struct path draft;
    snprintf(draft.text, sizeof draft.text, "%s%s.partial-XXXXXX", archive[0] == '/' ? "" : "./",
             archive);
    if (mkdtemp(draft.text) == NULL) {
        return FAIL(error, "can't make %s: %s", archive, strerror(errno));
    }

    bool written = fill(database, data_folder, draft.text, error) &&
                   (rename(draft.text, archive) == 0 ||
                    FAIL(error, "can't make %s: %s", archive, strerror(errno)));
    if (!written) {
        file_remove_tree(draft.text);
        return false;
    }
    return data_files_sync(archive, error);
}

bool data_archive_write(const char *data_folder, const char *archive, struct error *error)
{
    struct path target = path_of(archive);
    for (size_t end = strlen(target.text); end > 1 && target.text[end - 1] == '/'; end--) {
        target.text[end - 1] = '\0';
    }
    if (!is_free(target.text)) {
        return FAIL(error, "%s already exists; give the archive a new folder", archive);
    }

    struct database database;
    struct path path = path_join(data_folder, DATABASE_FILE);
    if (!schema_open_to_copy(&database, path.text, error)) {
        return false;
    }

    bool written = write_from(&database, data_folder, target.text, error);
    sql_close(&database);
    return written;
}
