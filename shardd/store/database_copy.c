#include "shardd/store/database_copy.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/path.h"
#include "shardd/store/database_files.h"

enum {
    /* What a copy that can be done without leaves free for the shard. */
    SPARE_BYTES = 64 << 20,
    STEPS_PER_CLOCK_CHECK = 1000,
};

/* A live database is in WAL mode, which a backup is not, so its header tells the two apart. */
static bool may_replace(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || (S_ISREG(status.st_mode) && status.st_size == 0)) {
        return true;
    }

    return S_ISREG(status.st_mode) && database_files_kind(path) == DATABASE_STANDALONE;
}

bool database_copy_write(struct database *database, const char *path, struct error *error)
{
    if (!may_replace(path)) {
        return FAIL(error, "%s exists and is not a backup; name a new file", path);
    }

    /* SQLite would take a name that begins with "file:" for a URI. */
    struct path draft;
    snprintf(draft.text, sizeof draft.text, "%s%s.partial-XXXXXX", path[0] == '/' ? "" : "./",
             path);
    int fd = mkostemp(draft.text, O_CLOEXEC);
    if (fd < 0) {
        return FAIL(error, "can't write %s: %s", path, strerror(errno));
    }

    sql_run(database, "VACUUM INTO ?", SQL_VALUES(SQL_TEXT(draft.text)));
    bool written =
        database->failure == SQLITE_OK && fsync(fd) == 0 && rename(draft.text, path) == 0;
    if (!written) {
        error_set(error, "can't write %s: %s", path,
                  database->failure != SQLITE_OK ? database->error.text : strerror(errno));
        database->failure = SQLITE_OK;
        unlink(draft.text);
        strncat(draft.text, "-journal", sizeof draft.text - 1 - strlen(draft.text));
        unlink(draft.text);
    }
    close(fd);
    return written;
}

int64_t database_copy_free_bytes(struct database *database)
{
    struct statvfs disk;
    if (statvfs(sqlite3_db_filename(database->handle, "main"), &disk) != 0 || disk.f_blocks == 0) {
        return INT64_MAX;
    }
    return (int64_t)(disk.f_bavail * disk.f_frsize);
}

static int is_overdue(void *deadline_ms)
{
    return clock_now_ms() > *(const int64_t *)deadline_ms;
}

bool database_copy_write_if_cheap(struct database *database, const char *path, int64_t deadline_ms)
{
    int64_t size = sql_integer(database, "PRAGMA page_count", NULL) *
                   sql_integer(database, "PRAGMA page_size", NULL);
    if (size > database_copy_free_bytes(database) - SPARE_BYTES) {
        return false;
    }

    struct error ignored;
    sqlite3_progress_handler(database->handle, STEPS_PER_CLOCK_CHECK, is_overdue, &deadline_ms);
    bool written = database_copy_write(database, path, &ignored);
    sqlite3_progress_handler(database->handle, 0, NULL, NULL);
    return written;
}
