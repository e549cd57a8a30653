#include "shardd/store/database_guard.h"

#include "base/log.h"
#include "shardd/store/database_copy.h"
#include "shardd/store/spare_name.h"

void database_guard_init(struct database_guard *guard, struct database *database)
{
    *guard = (struct database_guard){.lock = PTHREAD_MUTEX_INITIALIZER};
    database_files_note(&guard->files, database);
}

static bool rescue(struct database_guard *guard, struct database *database, struct error *error)
{
    struct path path = guard->rescued.text[0] != '\0'
                           ? guard->rescued
                           : spare_name(guard->files.path.text, RESCUED_ENDING);
    database->failure = SQLITE_OK;
    if (!database_copy_write(database, path.text, error)) {
        return false;
    }
    guard->rescued = path;
    return true;
}

static void announce(struct database_guard *guard, struct database *database,
                     enum files_state state, const char *trouble)
{
    struct error error;
    if (state == FILES_SOUND) {
        log_info("the database's files are in order again");
    } else if (state == FILES_READ_ONLY) {
        log_warning("%s. Results are still saved, but the shard may not start again", trouble);
    } else if (state == FILES_OVERWRITTEN) {
        log_warning("%s, so nothing more is saved. Shut the shard down, and use 'shardctl restore'",
                    trouble);
    } else if (rescue(guard, database, &error)) {
        log_warning("%s, so results wait. If it was moved, move it back. Otherwise shut the shard "
                    "down and run 'shardctl restore %s', which is a copy of all that it held",
                    trouble, guard->rescued.text);
    } else {
        log_warning("%s, so results wait. Move it back, or shut the shard down and restore a "
                    "backup. A copy of it failed, and is tried again at the exit (%s)",
                    trouble, error.text);
    }
}

bool database_guard_check(struct database_guard *guard, struct database *database)
{
    if (guard->state == FILES_OVERWRITTEN) {
        return false;
    }

    struct error trouble = {""};
    enum files_state state = database_files_check(&guard->files, database, &trouble);
    if (state == FILES_OVERWRITTEN) {
        sqlite3_db_config(database->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    }
    if (state == FILES_OVERWRITTEN ||
        (state == FILES_DETACHED && database_files_is_replaced(&guard->files))) {
        database_files_set_own_log_aside(&guard->files);
    }

    enum files_state before = guard->state;
    pthread_mutex_lock(&guard->lock);
    guard->state = state;
    guard->trouble = trouble;
    pthread_mutex_unlock(&guard->lock);

    if (state != before) {
        announce(guard, database, state, trouble.text);
    }
    return state == FILES_SOUND || state == FILES_READ_ONLY;
}

void database_guard_rescue(struct database_guard *guard, struct database *database)
{
    struct error error;
    if (rescue(guard, database, &error)) {
        log_info("%s now has the results that waited, too", guard->rescued.text);
    } else {
        log_error("%s", error.text);
    }
}

enum files_state database_guard_state(struct database_guard *guard, struct error *trouble)
{
    pthread_mutex_lock(&guard->lock);
    enum files_state state = guard->state;
    if (state != FILES_SOUND) {
        *trouble = guard->trouble;
    }
    pthread_mutex_unlock(&guard->lock);
    return state;
}
