#include "shardd/admin/backup_commands.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "proto/transport/key.h"
#include "shardd/backup/data_archive.h"
#include "shardd/backup/data_files.h"
#include "shardd/backup/restore.h"
#include "shardd/store/database_copy.h"
#include "shardd/store/schema.h"

static bool check_path(struct invocation *invocation)
{
    return invocation->arguments[0][0] != '\0' ||
           COMMAND_MISUSE(invocation, "usage: %s %s", invocation->command->name,
                          invocation->command->usage);
}

static json_t *archive(struct invocation *invocation)
{
    const char *path = invocation->arguments[0];
    return check_path(invocation) &&
                   data_archive_write(invocation->data_folder, path, &invocation->error)
               ? command_done("Archived the database, keys and replays in %s.", path)
               : NULL;
}

static json_t *restore(struct invocation *invocation)
{
    struct restore_source source;
    struct restore_outcome outcome;
    if (!check_path(invocation) ||
        !restore_source_find(&source, invocation->arguments[0], &invocation->error) ||
        !restore_run(&source, invocation->data_folder, &outcome, &invocation->error)) {
        return NULL;
    }

    const char *name = source.is_lone_copy ? source.database.text : source.folder.text;
    if (outcome.aside.text[0] == '\0') {
        return command_done("Restored %s.", name);
    }
    return command_done("Restored %s. What it replaced is in %s.%s", name, outcome.aside.text,
                        outcome.changed_key
                            ? " That includes a different " SHARD_KEY_FILE
                              ", so clients that know that key will refuse the shard."
                            : "");
}

static json_t *backup(struct invocation *invocation)
{
    struct database database;
    struct path source = path_join(invocation->data_folder, DATABASE_FILE);
    const char *path = invocation->arguments[0];
    if (!schema_open_to_copy(&database, source.text, &invocation->error)) {
        return NULL;
    }

    bool written = database_copy_write(&database, path, &invocation->error);
    sql_close(&database);
    return written ? command_done("Wrote %s.", path) : NULL;
}

static json_t *new_key(struct invocation *invocation)
{
    const char *folder = invocation->data_folder;
    struct path path = path_join(folder, SHARD_KEY_FILE);
    if (file_exists(path.text)) {
        return COMMAND_FAIL(invocation, "%s exists; to give it up, move it away first", path.text);
    }

    int lock = data_files_lock(folder);
    if (lock < 0) {
        return errno == EWOULDBLOCK
                   ? COMMAND_FAIL(invocation, "a shard is running on %s; shut it down first",
                                  folder)
                   : COMMAND_FAIL(invocation, "can't use %s: %s", folder, strerror(errno));
    }

    struct key_pair key;
    bool made = key_load_or_create(&key, path.text, &invocation->error) &&
                data_files_give(path.text, folder, &invocation->error);
    close(lock);
    return made ? command_done("Wrote %s. Clients that knew the old key will refuse the shard, and "
                               "say how to accept the new one. Restart any SSH gateway after the "
                               "shard.",
                               path.text)
                : NULL;
}

const struct command backup_commands[] = {
    {"archive", "DIR", "copy the database, keys and replays to a new folder", 1, 1,
     COMMAND_ON_FILES, archive},
    {"restore", "DIR", "put a backup in place, and move aside what was there", 1, 1,
     COMMAND_ON_FILES | COMMAND_ACTS, restore},
    {"backup", "FILE", "copy only the database, as of one moment", 1, 1, COMMAND_ON_FILES, backup},
    {"new_key", "", "make a shard.key in place of one that is lost for good", 0, 0,
     COMMAND_ON_FILES | COMMAND_ACTS, new_key},
    {NULL},
};
