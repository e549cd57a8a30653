#include "shardd/store/backup.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"

/* A live database is in WAL mode, which a backup is not, so its header tells the two apart. */
static bool may_replace(const char *path)
{
    static const char backup_header[] = "SQLite format 3";
    enum {
        WRITE_VERSION_AT = 18,
        ROLLBACK_JOURNAL = 1
    };

    struct stat status;
    if (stat(path, &status) != 0 || (S_ISREG(status.st_mode) && status.st_size == 0)) {
        return true;
    }

    char header[WRITE_VERSION_AT + 1] = "";
    int fd = S_ISREG(status.st_mode) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (fd < 0) {
        return false;
    }

    bool whole = read(fd, header, sizeof header) == sizeof header;
    close(fd);
    return whole && memcmp(header, backup_header, sizeof backup_header) == 0 &&
           header[WRITE_VERSION_AT] == ROLLBACK_JOURNAL;
}

bool backup_write(struct database *database, const char *path, struct error *error)
{
    if (!may_replace(path)) {
        return FAIL(error, "%s exists and is not a backup; name a new file", path);
    }

    /* SQLite would take a name that begins with "file:" for a URI. */
    struct path draft;
    snprintf(draft.text, sizeof draft.text, "%s%s.XXXXXX", path[0] == '/' ? "" : "./", path);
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
    }
    close(fd);
    return written;
}
