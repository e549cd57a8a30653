/* The files behind an open database. SQLite goes on writing to them after they have been deleted or
 * replaced, and reports success, so the store looks for itself. */
#pragma once

#include <sys/types.h>

#include "base/path.h"
#include "shardd/store/fingerprint.h"

/* The database, its write-ahead log, and the log's index. */
enum {
    DATABASE_FILE_COUNT = 3
};

enum database_kind {
    DATABASE_NONE,       /* unreadable, or not SQLite's */
    DATABASE_STANDALONE, /* a backup: no write-ahead log belongs to it */
    DATABASE_LOGGED,     /* a shard's own: its log holds its latest changes */
};

enum files_state {
    FILES_SOUND,
    FILES_READ_ONLY,   /* writes are still kept, but the next start would fail */
    FILES_DETACHED,    /* one is deleted, moved or replaced; the open database is still whole */
    FILES_OVERWRITTEN, /* something else has been written into the open file */
};

struct database_files {
    struct path path;
    ino_t inodes[DATABASE_FILE_COUNT]; /* 0 for a file that it doesn't have */
    struct fingerprint fingerprint;
};

/* Notes which files an open database has. */
void database_files_note(struct database_files *files, struct database *database);

/* For any state but the first, says what has happened. */
enum files_state database_files_check(struct database_files *files, struct database *database,
                                      struct error *what);

/* Whether another file now has the database's name. */
bool database_files_is_replaced(const struct database_files *files);

/* Both rename a log, so that it can't be applied to a database that it doesn't belong to. The first
 * is for the open database's log, and the second for one beside a backup that is about to be
 * opened. */
void database_files_set_own_log_aside(const struct database_files *files);
void database_files_set_stale_log_aside(const char *path);

struct path database_files_log_path(const char *path);

/* Whether a shard could start on these files. For root too, a file without write bits fails. */
bool database_files_check_writable(const char *path, struct error *error);

/* By its header. Not for a database that this process has open, whose locks would be lost. */
enum database_kind database_files_kind(const char *path);
