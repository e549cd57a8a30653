#include "web/source/archive.h"

#include <string.h>

#include "base/clock.h"
#include "base/log.h"
#include "shardd/store/schema.h"

enum {
    RETRY_MS = 250
};

void archive_init(struct archive *archive, const char *data_folder)
{
    *archive = (struct archive){.path = path_join(data_folder, DATABASE_FILE)};
}

static void close_database(struct archive *archive)
{
    if (archive->is_open) {
        sql_close(&archive->database);
        archive->is_open = false;
    }
}

void archive_close(struct archive *archive)
{
    close_database(archive);
    catalog_free(archive->catalog);
}

static bool give_up(struct archive *archive, const char *reason)
{
    static struct log_limit failures;
    log_limited(&failures, LOG_LEVEL_WARNING, "can't read the shard's records: %s", reason);
    close_database(archive);
    archive->next_try_ms = clock_now_ms() + RETRY_MS;
    return false;
}

static bool has_moved(struct archive *archive)
{
    int moved = 0;
    sqlite3_file_control(archive->database.handle, "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    return moved != 0;
}

static bool open_database(struct archive *archive, struct error *error)
{
    archive->is_open = schema_open_read_only(&archive->database, archive->path.text, error);
    return archive->is_open &&
           (schema_level(&archive->database) >= schema_version ||
            FAIL(error, "%s is from an earlier version; upgrade the shard", archive->path.text));
}

static bool follow_assets(struct archive *archive, struct error *error)
{
    if (archive->catalog == NULL ||
        memcmp(archive->catalog_sum, archive->facts.assets, ASSET_HASH_SIZE) != 0) {
        catalog_free(archive->catalog);
        archive->catalog = facts_read_catalog(&archive->database, error);
        memcpy(archive->catalog_sum, archive->facts.assets, ASSET_HASH_SIZE);
    }
    return archive->catalog != NULL;
}

bool archive_refresh(struct archive *archive)
{
    struct error error;
    if (archive->is_open && has_moved(archive)) {
        close_database(archive);
    }
    if (!archive->is_open && clock_now_ms() < archive->next_try_ms) {
        return false;
    }
    if (!archive->is_open && !open_database(archive, &error)) {
        return give_up(archive, error.text);
    }

    if (!facts_read(&archive->database, &archive->facts)) {
        return archive_was_read(archive) && give_up(archive, "the shard has yet to run on them");
    }
    return follow_assets(archive, &error) || give_up(archive, error.text);
}

bool archive_was_read(struct archive *archive)
{
    struct error error = archive->database.error;
    return archive->is_open &&
           (archive->database.failure == SQLITE_OK || give_up(archive, error.text));
}
