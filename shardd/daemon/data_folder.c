#include "shardd/daemon/data_folder.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/log.h"
#include "shardd/backup/data_files.h"
#include "shardd/store/database_files.h"
#include "shardd/store/spare_name.h"

/* A new key would lock out every client that knows the shard. */
static bool check_key_is_kept(const char *folder, struct error *error)
{
    struct path key = path_join(folder, SHARD_KEY_FILE);
    struct path rescued = path_join(folder, SHARD_KEY_FILE RESCUED_ENDING);
    struct path database = path_join(folder, DATABASE_FILE);
    struct stat status;
    if (file_exists(key.text) || stat(database.text, &status) != 0 || status.st_size == 0) {
        return true;
    }

    if (database_files_kind(database.text) == DATABASE_NONE) {
        return FAIL(error,
                    "%s is damaged or unreadable, and " SHARD_KEY_FILE " is missing; restore a "
                    "backup with 'shardctl restore', or move it away to start afresh",
                    database.text);
    }
    return FAIL(
        error,
        "%s is missing, and clients that know this shard would refuse a new one. To restore "
        "it, copy it there from %s. If it is lost for good, ask for a new one with "
        "'shardctl --data %s new_key'",
        key.text, file_exists(rescued.text) ? rescued.text : "a backup", folder);
}

bool data_folder_inherit(struct data_folder *folder, const char *path, int lock_fd,
                         struct error *error)
{
    folder->path = path_of(path);
    folder->lock_fd = lock_fd;

    struct path shard_key = path_join(path, SHARD_KEY_FILE);
    struct path gateway_key = path_join(path, GATEWAY_KEY_FILE);
    folder->had_key = file_exists(shard_key.text);
    if (!check_key_is_kept(path, error) ||
        !key_load_or_create(&folder->shard_key, shard_key.text, error)) {
        return false;
    }

    memcpy(folder->gateway.shard_key, folder->shard_key.public, KEY_SIZE);
    return key_issue_pass(&folder->gateway, gateway_key.text, error);
}

bool data_folder_open(struct data_folder *folder, const char *path, struct error *error)
{
    if (!file_make_folder(path, 0750, error)) {
        return false;
    }

    int lock_fd = access(path, W_OK) == 0 ? data_files_lock(path) : -1;
    if (lock_fd < 0 && errno == EWOULDBLOCK) {
        return FAIL(error,
                    "another shard is already using %s; stop it, or give this one its own --data",
                    path);
    }
    if (lock_fd < 0) {
        return FAIL(error, "can't write to the data folder %s: %s", path, strerror(errno));
    }
    return data_folder_inherit(folder, path, lock_fd, error);
}

void data_folder_warn_of_lost_database(const struct data_folder *folder)
{
    struct path database = path_join(folder->path.text, DATABASE_FILE);
    struct path rescued = path_join(folder->path.text, DATABASE_FILE RESCUED_ENDING);
    if (folder->had_key && !file_exists(database.text)) {
        log_warning("there is no %s, so the shard starts with no players. If it had some, shut it "
                    "down and use 'shardctl restore' with %s",
                    database.text, file_exists(rescued.text) ? rescued.text : "a backup");
    }
}
