#include "shardd/backup/restore_source.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "shardd/backup/checksums.h"
#include "shardd/backup/data_files.h"

#define DATED "shard-[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]"

static int is_dated_backup(const struct dirent *entry)
{
    return fnmatch(DATED ".db", entry->d_name, 0) == 0 ||
           (fnmatch(DATED "T*Z*", entry->d_name, 0) == 0 && strchr(entry->d_name, '.') == NULL);
}

static bool holds(const char *folder, const char *name)
{
    struct path path = path_join(folder, name);
    return file_exists(path.text);
}

static bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool find_newest(const char *folder, struct path *newest, struct error *error)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, is_dated_backup, versionsort);
    if (count < 0) {
        return FAIL(error, "can't read %s: %s", folder, strerror(errno));
    }

    for (int i = 0; i < count; i++) {
        *newest = path_join(folder, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return count > 0 ||
           FAIL(error, "%s is not a backup: it has no " DATABASE_FILE " and no dated backups",
                folder);
}

bool restore_source_find(struct restore_source *source, const char *path, struct error *error)
{
    struct path found = path_of(path);
    if (!file_exists(path)) {
        return FAIL(error, "can't read %s: %s", path, strerror(errno));
    }
    if (is_folder(path) && !holds(path, DATABASE_FILE) && !holds(path, CHECKSUMS_FILE) &&
        !find_newest(path, &found, error)) {
        return false;
    }

    if (is_folder(found.text)) {
        *source = (struct restore_source){path_join(found.text, DATABASE_FILE), found, false};
        return true;
    }

    source->database = found;
    source->is_lone_copy = strcmp(basename(found.text), DATABASE_FILE) != 0;
    source->folder = path_of(dirname(found.text));
    return true;
}
