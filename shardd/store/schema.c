#include "shardd/store/schema.h"

#include <stdio.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/log.h"
#include "base/path.h"
#include "base/text.h"

enum {
    APPLICATION_ID = 0x48554C4C, /* "HULL" */
    OPENING_BUSY_MS = 5000,
    /* A larger database would take too long to check at every start. */
    MAX_CHECKED_PAGES = 8192,
    /* Matches stand still while an upgrade backs the database up and migrates it. */
    MAX_QUICK_PAGES = 1024,
    MAX_QUICK_MS = 150,
};

static bool refuse(struct database *database, const char *path, struct error *error)
{
    int kind = database->failure & 0xFF;
    if (kind == SQLITE_CORRUPT || kind == SQLITE_NOTADB) {
        error_set(error, "%s is damaged (%s); restore a backup, or move it away to start afresh",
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
    *version = (int)sql_integer(database, "PRAGMA user_version", NULL);
    bool is_empty = sql_integer(database, "SELECT count(*) FROM sqlite_schema", NULL) == 0;
    bool is_ours = sql_integer(database, "PRAGMA application_id", NULL) == APPLICATION_ID;
    if (database->failure != SQLITE_OK) {
        return false;
    }

    if (*version > newest) {
        return FAIL(
            error,
            "%s is from a later Hulldown (schema %d, and this one knows %d); run that version",
            path, *version, newest);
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

static void back_up(struct database *database, const char *path, int version)
{
    struct path backup;
    snprintf(backup.text, sizeof backup.text, "%s.v%d.backup", path, version);
    unlink(backup.text);
    sql_run(database, "VACUUM INTO ?", SQL_VALUES(SQL_TEXT(backup.text)));
    if (database->failure == SQLITE_OK) {
        log_info("saved %s before migrating", backup.text);
    }
}

static void migrate(struct database *database, const char *migration, int to_version)
{
    char stamp[128];
    TEXT_FORMAT(stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT",
                APPLICATION_ID, to_version);
    sql_script(database, "BEGIN IMMEDIATE");
    sql_script(database, migration);
    sql_script(database, stamp);
}

static bool open_to_write(struct database *database, const char *path,
                          const char *const *migrations, int version, bool checks,
                          struct error *error)
{
    int found;
    if (!open_and_identify(database, path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, version,
                           &found, error)) {
        return refuse(database, path, error);
    }
    if (sqlite3_db_readonly(database->handle, "main") == 1) {
        error_set(error, "can't write to %s; check its owner and permissions", path);
        return refuse(database, path, error);
    }

    /* A log that stays lets a read-only user open the database while the shard is down. */
    int persist = 1;
    if (checks) {
        check_pages(database);
    }
    sqlite3_file_control(database->handle, "main", SQLITE_FCNTL_PERSIST_WAL, &persist);
    sql_script(database, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA "
                         "journal_size_limit = 16777216");

    if (found > 0 && found < version) {
        back_up(database, path, found);
    }
    for (int i = found; i < version; i++) {
        migrate(database, migrations[i], i + 1);
    }
    return sql_script(database, "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON") ||
           refuse(database, path, error);
}

bool schema_open_with(struct database *database, const char *path, const char *const *migrations,
                      int version, struct error *error)
{
    return open_to_write(database, path, migrations, version, true, error);
}

bool schema_reopen(struct database *database, const char *path, struct error *error)
{
    return open_to_write(database, path, schema_migrations, schema_version, false, error);
}

bool schema_open(struct database *database, const char *path, struct error *error)
{
    return schema_open_with(database, path, schema_migrations, schema_version, error);
}

bool schema_open_read_only(struct database *database, const char *path, struct error *error)
{
    if (!file_exists(path)) {
        return FAIL(error, "there is no %s; give the shard's data folder with --data", path);
    }

    int found;
    if (!open_and_identify(database, path, SQLITE_OPEN_READONLY, schema_version, &found, error)) {
        return refuse(database, path, error);
    }
    if (found < schema_version) {
        error_set(error, "%s is from an earlier version; start the shard once to migrate it", path);
        return refuse(database, path, error);
    }
    return true;
}

static void move_to_memory(struct database *database)
{
    struct database copy = {0};
    sqlite3_open(":memory:", &copy.handle);
    sqlite3_backup *backup = sqlite3_backup_init(copy.handle, "main", database->handle, "main");
    sqlite3_backup_step(backup, -1);
    copy.failure = backup != NULL ? sqlite3_backup_finish(backup) : SQLITE_NOMEM;
    error_set(&copy.error, "%s", sqlite3_errstr(copy.failure));

    sql_close(database);
    *database = copy;
}

bool schema_rehearse(struct database *database, const char *path, struct error *error)
{
    int found;
    if (!open_and_identify(database, path, SQLITE_OPEN_READONLY, schema_version, &found, error)) {
        return refuse(database, path, error);
    }
    if (found == schema_version) {
        return true;
    }

    int64_t began_ms = clock_now_ms();
    bool is_quick = sql_integer(database, "PRAGMA page_count", NULL) <= MAX_QUICK_PAGES;
    if (is_quick) {
        move_to_memory(database);
    }
    for (int i = found; i < schema_version && is_quick; i++) {
        migrate(database, schema_migrations[i], i + 1);
    }

    error_set(error, "%s needs a long migration, so restart the shard instead", path);
    return (is_quick && database->failure == SQLITE_OK &&
            clock_now_ms() - began_ms <= MAX_QUICK_MS) ||
           refuse(database, path, error);
}
