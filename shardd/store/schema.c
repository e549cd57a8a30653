#include "shardd/store/schema.h"

#include <stdio.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/log.h"
#include "base/path.h"
#include "base/text.h"
#include "shardd/store/database_copy.h"
#include "shardd/store/database_files.h"

enum {
    APPLICATION_ID = 0x48554C4C, /* "HULL" */
    OPENING_BUSY_MS = 5000,
    /* A larger database would take too long to check at every start. */
    MAX_CHECKED_PAGES = 8192,
    /* Since this one, migrations have only added. It stays in `user_version`, by which readers
     * decide whether they can use a file, and the table schema_level counts on from it. */
    READER_VERSION = 4,

    /* Matches stand still while an upgrade migrates. The limit is in steps of SQLite's virtual
     * machine, which a busy host doesn't stretch. These take about a tenth of a second. */
    MAX_QUICK_STEPS = 2000000,
    MIGRATION_BYTES = 16 << 20,
    /* The running shard gives a trial 10 s in all. */
    TRIAL_BACKUP_MS = 6000,
    /* It counts as stalled once it has waited 20 ms for the lock, and tries again 200 ms later. */
    UNNOTICED_LOCK_MS = 10,
    STALL_PASSES_MS = 500,
};

static bool refuse(struct database *database, const char *path, struct error *error)
{
    int kind = database->failure & 0xFF;
    if (kind == SQLITE_CORRUPT || kind == SQLITE_NOTADB) {
        error_set(error,
                  "%s is damaged (%s); restore a backup with 'shardctl restore', or move it away "
                  "to start afresh",
                  path, database->error.text);
    } else if (kind != SQLITE_OK) {
        error_set(error, "can't use %s: %s", path, database->error.text);
    }

    /* Closing would otherwise fold the write-ahead log into the file. */
    if (database->handle != NULL) {
        sqlite3_db_config(database->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    }
    sql_close(database);
    return false;
}

int schema_level(struct database *database)
{
    int64_t level = sql_integer(database, "PRAGMA user_version", NULL);
    if (level == READER_VERSION &&
        sql_integer(database, "SELECT 1 FROM sqlite_schema WHERE name = 'schema_level'", NULL) !=
            0) {
        level = MAX(level, sql_integer(database, "SELECT level FROM schema_level", NULL));
    }
    return (int)MIN(level, INT_MAX);
}

static bool is_for_later_readers(struct database *database)
{
    return sql_integer(database, "PRAGMA user_version", NULL) > READER_VERSION;
}

/* `newest` is the latest level to accept. */
static bool open_and_identify(struct database *database, const char *path, int flags, int newest,
                              int *version, struct error *error)
{
    *database = (struct database){0};
    database->failure = sqlite3_open_v2(path, &database->handle, flags | SQLITE_OPEN_NOMUTEX, NULL);
    error_set(&database->error, "%s", sqlite3_errstr(database->failure));
    if (database->failure != SQLITE_OK) {
        return false;
    }

    sqlite3_busy_timeout(database->handle, OPENING_BUSY_MS);
    *version = schema_level(database);
    bool is_empty = sql_integer(database, "SELECT count(*) FROM sqlite_schema", NULL) == 0;
    bool is_ours = sql_integer(database, "PRAGMA application_id", NULL) == APPLICATION_ID;
    if (database->failure != SQLITE_OK) {
        return false;
    }

    if (*version > newest || is_for_later_readers(database)) {
        return FAIL(
            error,
            "%s is from a later Hulldown (schema %d, and this one knows %d); run that version",
            path, *version, MIN(newest, schema_version));
    }
    return (is_ours && *version > 0) || (is_empty && *version == 0) ||
           FAIL(error, "%s is not a Hulldown database; move it away", path);
}

static void check_pages(struct database *database)
{
    if (sql_integer(database, "PRAGMA page_count", NULL) <= MAX_CHECKED_PAGES &&
        sql_integer(database, "SELECT count(*) FROM pragma_quick_check WHERE quick_check != 'ok'",
                    NULL) > 0) {
        database->failure = SQLITE_CORRUPT;
        error_set(&database->error, "it fails SQLite's integrity check");
    }
}

static struct path backup_path(const char *path, int version)
{
    struct path backup;
    snprintf(backup.text, sizeof backup.text, "%s.v%d.backup", path, version);
    return backup;
}

static bool back_up(struct database *database, const char *path, int version, struct error *error)
{
    struct path backup = backup_path(path, version);
    if (!database_copy_write(database, backup.text, error)) {
        return false;
    }
    log_info("saved %s before migrating", backup.text);
    return true;
}

/* In the caller's transaction, so that all of them happen or none. */
static void migrate(struct database *database, const char *const *migrations, int from, int to)
{
    for (int i = from; i < to; i++) {
        sql_script(database, migrations[i]);
    }

    char stamp[256];
    TEXT_FORMAT(stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d", APPLICATION_ID,
                MIN(to, READER_VERSION));
    if (to > READER_VERSION) {
        TEXT_APPEND(stamp,
                    "; CREATE TABLE IF NOT EXISTS schema_level (level INTEGER NOT NULL) STRICT;"
                    "DELETE FROM schema_level; INSERT INTO schema_level VALUES (%d)",
                    to);
    }
    sql_script(database, stamp);
}

static bool check_writable(struct database *database, const char *path, struct error *error)
{
    return sqlite3_db_readonly(database->handle, "main") == 0 ||
           FAIL(error, "can't write to %s; check its owner and permissions", path);
}

static bool open_to_write(struct database *database, const char *path,
                          const char *const *migrations, int version, bool is_upgrade,
                          struct error *error)
{
    database_files_set_stale_log_aside(path);

    int found;
    if (!open_and_identify(database, path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, version,
                           &found, error) ||
        !check_writable(database, path, error)) {
        return refuse(database, path, error);
    }
    if (!is_upgrade) {
        check_pages(database);
    }

    /* A log that stays lets a read-only user open the database while the shard is down. */
    int persist = 1;
    sqlite3_file_control(database->handle, "main", SQLITE_FCNTL_PERSIST_WAL, &persist);
    if (!sql_script(database, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                              "PRAGMA journal_size_limit = 16777216")) {
        return refuse(database, path, error);
    }

    bool is_older = found > 0 && found < version;
    if (is_older && !is_upgrade && !back_up(database, path, found, error)) {
        return refuse(database, path, error);
    }
    if (found < version) {
        sql_script(database, "BEGIN IMMEDIATE");
        migrate(database, migrations, found, version);
        sql_script(database, "COMMIT");
    }
    if (!sql_script(database, "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")) {
        return refuse(database, path, error);
    }

    if (is_older) {
        struct path backup = backup_path(path, found);
        log_info("migrated the database to schema %d; the copy from before is %s", version,
                 file_exists(backup.text) ? backup.text : "left out, for want of time or space");
    }
    return true;
}

bool schema_open_with(struct database *database, const char *path, const char *const *migrations,
                      int version, struct error *error)
{
    return open_to_write(database, path, migrations, version, false, error);
}

bool schema_reopen(struct database *database, const char *path, struct error *error)
{
    return open_to_write(database, path, schema_migrations, schema_version, true, error);
}

bool schema_open(struct database *database, const char *path, struct error *error)
{
    return schema_open_with(database, path, schema_migrations, schema_version, error);
}

static bool open_to_read(struct database *database, const char *path, int oldest,
                         struct error *error)
{
    if (!file_exists(path)) {
        return FAIL(error, "there is no %s; give the shard's data folder with --data", path);
    }

    int found;
    if (!open_and_identify(database, path, SQLITE_OPEN_READONLY, INT_MAX, &found, error)) {
        return refuse(database, path, error);
    }
    if (found < oldest) {
        error_set(error, "%s is from an earlier version; start the shard once to migrate it", path);
        return refuse(database, path, error);
    }
    return true;
}

bool schema_open_read_only(struct database *database, const char *path, struct error *error)
{
    return open_to_read(database, path, READER_VERSION, error);
}

bool schema_open_to_copy(struct database *database, const char *path, struct error *error)
{
    return open_to_read(database, path, 1, error);
}

bool schema_open_checked(struct database *database, const char *path, const char *name,
                         struct error *error)
{
    int found = 0;
    if (open_and_identify(database, path, SQLITE_OPEN_READWRITE, INT_MAX, &found, error) &&
        sql_integer(database,
                    "SELECT count(*) FROM pragma_integrity_check WHERE integrity_check != 'ok'",
                    NULL) > 0) {
        database->failure = SQLITE_CORRUPT;
        error_set(&database->error, "it fails SQLite's integrity check");
    }

    if (database->failure != SQLITE_OK) {
        error_set(error, "%s is damaged or unreadable (%s)", name, database->error.text);
    } else if (found == 0 ||
               sql_integer(database, "PRAGMA application_id", NULL) != APPLICATION_ID) {
        error_set(error, "%s is not a Hulldown database", name);
    } else if (is_for_later_readers(database)) {
        error_set(error, "%s is from a later Hulldown; use that version", name);
    } else {
        return true;
    }
    sql_close(database);
    return false;
}

static int interrupt(void *context)
{
    (void)context;
    return 1;
}

/* On the real database, and then rolled back. With no migration due, it still tries a write. */
static bool try_migrations(struct database *database, const char *path,
                           const char *const *migrations, int from, int to, struct error *error)
{
    sql_script(database, "BEGIN IMMEDIATE");
    int64_t locked_ms = clock_now_ms();
    sqlite3_progress_handler(database->handle, MAX_QUICK_STEPS, interrupt, NULL);
    migrate(database, migrations, from, to);
    sqlite3_progress_handler(database->handle, 0, NULL, NULL);
    sqlite3_exec(database->handle, "ROLLBACK", NULL, NULL, NULL);

    if (database->failure == SQLITE_INTERRUPT) {
        database->failure = SQLITE_OK;
        return FAIL(error, "%s needs a long migration, so restart the shard instead", path);
    }

    /* A shard doesn't hand over while its store is stalled. */
    if (clock_now_ms() - locked_ms >= UNNOTICED_LOCK_MS) {
        clock_sleep_until_ns(clock_now_ns() + (int64_t)STALL_PASSES_MS * NS_PER_MS);
    }
    return database->failure == SQLITE_OK;
}

bool schema_rehearse_with(struct database *database, const char *path,
                          const char *const *migrations, int version, struct error *error)
{
    int64_t backup_deadline_ms = clock_now_ms() + TRIAL_BACKUP_MS;
    int found;
    if (!open_and_identify(database, path, SQLITE_OPEN_READWRITE, version, &found, error) ||
        !database_files_check_writable(path, error) ||
        !try_migrations(database, path, migrations, found, version, error)) {
        return refuse(database, path, error);
    }

    sqlite3_db_config(database->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    if (found == version) {
        return true;
    }
    if (database_copy_free_bytes(database) < MIGRATION_BYTES) {
        error_set(error, "the disk is too full to migrate %s", path);
        return refuse(database, path, error);
    }

    struct path backup = backup_path(path, found);
    database_copy_write_if_cheap(database, backup.text, backup_deadline_ms);
    sql_close(database);
    return schema_open_with(database, ":memory:", migrations, version, error);
}

bool schema_rehearse(struct database *database, const char *path, struct error *error)
{
    return schema_rehearse_with(database, path, schema_migrations, schema_version, error);
}
