#include "shardd/backup/restore.h"

#include <errno.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "proto/transport/key.h"
#include "room/match/outcome/result.h"
#include "shardd/backup/checksums.h"
#include "shardd/backup/data_files.h"
#include "shardd/backup/interruption.h"
#include "shardd/store/database_files.h"
#include "shardd/store/schema.h"
#include "shardd/store/spare_name.h"

/* They leave in this order and arrive in the reverse. No shard starts on a database without its
 * key, so none starts on half of a restore that a crash has cut short. */
static const char *const replaced_names[] = {
    SHARD_KEY_FILE,       GATEWAY_KEY_FILE,     REPLAYS_FOLDER, DATABASE_FILE "-journal",
    DATABASE_FILE "-shm", DATABASE_FILE "-wal", DATABASE_FILE,
};

struct restore {
    const struct restore_source *source;
    const char *data_folder;
    struct path draft; /* a folder in that one, so that its files can be renamed into place */
    struct database database;
};

static bool holds(const char *folder, const char *name)
{
    struct path path = path_join(folder, name);
    struct stat status;
    return lstat(path.text, &status) == 0;
}

static bool is_archive(const struct restore_source *source)
{
    return !source->is_lone_copy && holds(source->folder.text, CHECKSUMS_FILE);
}

/* A log belongs only to a shard's own database. One that lies beside a backup is another's. */
static bool draft_database(const struct restore *restore, struct error *error)
{
    const char *from = restore->source->database.text;
    struct path copy = path_join(restore->draft.text, DATABASE_FILE);
    struct path log = database_files_log_path(from);
    struct path log_copy = database_files_log_path(copy.text);
    if (!data_files_copy(from, copy.text, 0640, error)) {
        return false;
    }
    return database_files_kind(copy.text) != DATABASE_LOGGED || !file_exists(log.text) ||
           data_files_copy(log.text, log_copy.text, 0640, error);
}

/* The shard keeps its own key where the backup has none. */
static bool draft_key(const struct restore *restore, const char *name, struct error *error)
{
    const char *from = restore->source->folder.text;
    if (!holds(from, name) && !is_archive(restore->source)) {
        from = restore->data_folder;
    }
    return !holds(from, name) || data_files_copy_key(from, restore->draft.text, name, error);
}

/* `forget` couldn't find the names in a replay that the restored database doesn't know. */
static bool keep_known_replay(const char *name, void *context, struct error *error)
{
    struct restore *restore = context;
    uint8_t id[MATCH_ID_SIZE] = {0};
    sodium_hex2bin(id, sizeof id, name, strcspn(name, "."), NULL, NULL, NULL);

    struct path from = data_files_replay_path(restore->data_folder, name);
    struct path copy = data_files_replay_path(restore->draft.text, name);
    return sql_integer(&restore->database, "SELECT 1 FROM matches WHERE uid = ?",
                       SQL_VALUES(SQL_BLOB(id, sizeof id))) == 0 ||
           data_files_copy(from.text, copy.text, 0640, error);
}

/* The shard would take them for a crash, and play again what has been played since. */
static bool drop_checkpoints(struct database *database, struct error *error)
{
    bool has_any = sql_integer(database, "SELECT 1 FROM sqlite_schema WHERE name = 'checkpoints'",
                               NULL) != 0 &&
                   sql_integer(database, "SELECT 1 FROM checkpoints LIMIT 1", NULL) != 0;
    return !has_any ||
           sql_script(database, "DELETE FROM checkpoint_seats; DELETE FROM checkpoints") ||
           FAIL(error, "can't write to the restored database: %s", database->error.text);
}

static bool make_draft(struct restore *restore, struct error *error)
{
    const struct restore_source *source = restore->source;
    const char *draft = restore->draft.text;
    struct path database = path_join(draft, DATABASE_FILE);
    struct path replays = path_join(draft, REPLAYS_FOLDER);
    bool has_replays = !source->is_lone_copy && holds(source->folder.text, REPLAYS_FOLDER);

    if (!draft_database(restore, error) || !draft_key(restore, SHARD_KEY_FILE, error) ||
        !draft_key(restore, GATEWAY_KEY_FILE, error) ||
        !file_make_folder(replays.text, 0750, error) ||
        (has_replays && !data_files_copy_replays(source->folder.text, draft, error)) ||
        (is_archive(source) && !checksums_verify(source->folder.text, draft, error)) ||
        !schema_open_checked(&restore->database, database.text, source->database.text, error)) {
        return false;
    }

    bool made =
        (schema_level(&restore->database) <= schema_version ||
         FAIL(error, "%s is from a later Hulldown; use that version", source->database.text)) &&
        drop_checkpoints(&restore->database, error) &&
        (has_replays ||
         data_files_visit_replays(restore->data_folder, keep_known_replay, restore, error));
    sql_close(&restore->database);
    return made && (holds(draft, SHARD_KEY_FILE) ||
                    FAIL(error,
                         "there is no " SHARD_KEY_FILE " in %s or in %s; put it in either, or, if "
                         "it is lost for good, run 'shardctl new_key' first",
                         source->folder.text, restore->data_folder));
}

static bool give_replay(const char *name, void *context, struct error *error)
{
    const struct restore *restore = context;
    struct path path = data_files_replay_path(restore->draft.text, name);
    return data_files_give(path.text, restore->data_folder, error);
}

static bool give_draft(struct restore *restore, struct error *error)
{
    bool given = data_files_visit_replays(restore->draft.text, give_replay, restore, error);
    for (int i = 0; i < COUNT_OF(replaced_names) && given; i++) {
        struct path path = path_join(restore->draft.text, replaced_names[i]);
        given = !file_exists(path.text) || data_files_give(path.text, restore->data_folder, error);
    }
    return given;
}

static bool has_other_key(const struct restore *restore)
{
    struct path old_path = path_join(restore->data_folder, SHARD_KEY_FILE);
    struct path new_path = path_join(restore->draft.text, SHARD_KEY_FILE);
    struct gateway_pass old_key;
    struct gateway_pass new_key;
    struct error ignored;
    return key_load_pass(&old_key, old_path.text, &ignored) &&
           key_load_pass(&new_key, new_path.text, &ignored) &&
           memcmp(old_key.key.public, new_key.key.public, KEY_SIZE) != 0;
}

static bool move(const char *from, const char *to, const char *name, struct error *error)
{
    struct path old_path = path_join(from, name);
    struct path new_path = path_join(to, name);
    return !holds(from, name) || rename(old_path.text, new_path.text) == 0 ||
           FAIL(error, "can't move %s: %s", old_path.text, strerror(errno));
}

static bool exchange(const struct restore *restore, const char *aside, struct error *error)
{
    const int count = COUNT_OF(replaced_names);
    int left = 0;
    while (left < count && move(restore->data_folder, aside, replaced_names[left], error)) {
        left++;
    }

    int awaited = count;
    while (left == count && awaited > 0 &&
           move(restore->draft.text, restore->data_folder, replaced_names[awaited - 1], error)) {
        awaited--;
    }
    if (awaited == 0) {
        return true;
    }

    struct error ignored;
    for (; awaited < count; awaited++) {
        move(restore->data_folder, restore->draft.text, replaced_names[awaited], &ignored);
    }
    for (; left > 0; left--) {
        move(aside, restore->data_folder, replaced_names[left - 1], &ignored);
    }
    return false;
}

static bool put_in_place(struct restore *restore, struct restore_outcome *outcome,
                         struct error *error)
{
    char stamp[sizeof "20261225T180000Z"];
    time_t now = clock_wall_s();
    struct tm parts;
    strftime(stamp, sizeof stamp, "%Y%m%dT%H%M%SZ", gmtime_r(&now, &parts));

    struct path stem = path_join(restore->data_folder, "replaced-");
    outcome->aside = spare_name(stem.text, stamp);
    outcome->changed_key = has_other_key(restore);
    if (mkdir(outcome->aside.text, 0700) != 0) {
        return FAIL(error, "can't make %s: %s", outcome->aside.text, strerror(errno));
    }

    bool exchanged = data_files_give(outcome->aside.text, restore->data_folder, error) &&
                     exchange(restore, outcome->aside.text, error);
    if (rmdir(outcome->aside.text) == 0) {
        outcome->aside = path_of("");
    }
    return exchanged && data_files_sync(restore->data_folder, error);
}

static bool restore_locked(struct restore *restore, struct restore_outcome *outcome,
                           struct error *error)
{
    restore->draft = path_join(restore->data_folder, "restore.partial-XXXXXX");
    if (mkdtemp(restore->draft.text) == NULL) {
        return FAIL(error, "can't write to %s: %s", restore->data_folder, strerror(errno));
    }

    bool restored = make_draft(restore, error) && give_draft(restore, error) &&
                    data_files_sync(restore->draft.text, error) && interruption_check(error) &&
                    put_in_place(restore, outcome, error);
    file_remove_tree(restore->draft.text);
    return restored;
}

/* The files of a database that is in use don't agree with each other when they are copied. */
static bool check_source_is_still(const struct restore_source *source, struct error *error)
{
    if (source->is_lone_copy || is_archive(source)) {
        return true;
    }

    int fd = data_files_lock(source->folder.text);
    if (fd >= 0) {
        close(fd);
    }
    return fd >= 0 || errno != EWOULDBLOCK ||
           FAIL(error, "%s is a data folder that is in use, not a backup; 'archive' makes one",
                source->folder.text);
}

bool restore_run(const struct restore_source *source, const char *data_folder,
                 struct restore_outcome *outcome, struct error *error)
{
    if (!file_make_folder(data_folder, 0750, error)) {
        return false;
    }

    int lock = data_files_lock(data_folder);
    if (lock < 0) {
        return errno == EWOULDBLOCK
                   ? FAIL(error, "a shard is running on %s; shut it down first", data_folder)
                   : FAIL(error, "can't use %s: %s", data_folder, strerror(errno));
    }

    struct restore restore = {.source = source, .data_folder = data_folder};
    bool restored =
        check_source_is_still(source, error) && restore_locked(&restore, outcome, error);
    close(lock);
    return restored;
}
