#include "shardd/backup/data_files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "proto/transport/key.h"
#include "shardd/backup/interruption.h"

enum {
    COPY_STEP_BYTES = 16 << 20
};

int data_files_lock(const char *folder)
{
    int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0 && flock(fd, LOCK_EX | LOCK_NB) != 0) {
        int failure = errno;
        close(fd);
        errno = failure;
        return -1;
    }
    return fd;
}

static bool copy_contents(int source, int copy, const struct stat *status, struct error *error)
{
    for (ssize_t sent = 1; sent != 0;) {
        sent = sendfile(copy, source, NULL, COPY_STEP_BYTES);
        if (sent < 0) {
            return FAIL(error, "%s", strerror(errno));
        }
        if (!interruption_check(error)) {
            return false;
        }
    }

    const struct timespec times[] = {status->st_atim, status->st_mtim};
    return futimens(copy, times) == 0 || FAIL(error, "%s", strerror(errno));
}

bool data_files_copy(const char *from, const char *to, mode_t mode, struct error *error)
{
    int source = open(from, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (source < 0) {
        return FAIL(error, "can't read %s: %s", from, strerror(errno));
    }

    struct stat status;
    if (fstat(source, &status) != 0 || !S_ISREG(status.st_mode)) {
        close(source);
        return FAIL(error, "%s is not a file", from);
    }

    int copy = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    bool copied = copy >= 0 ? copy_contents(source, copy, &status, error)
                            : FAIL(error, "%s", strerror(errno));
    if (copy >= 0 && close(copy) != 0 && copied) {
        copied = FAIL(error, "%s", strerror(errno));
    }
    if (!copied) {
        error_prefix(error, "can't copy %s", from);
    }
    close(source);
    return copied;
}

bool data_files_copy_key(const char *from, const char *to, const char *name, struct error *error)
{
    struct path source = path_join(from, name);
    struct path copy = path_join(to, name);
    struct gateway_pass key;
    return key_load_pass(&key, source.text, error) &&
           data_files_copy(source.text, copy.text, 0600, error);
}

static int is_replay(const struct dirent *entry)
{
    return fnmatch("*.replay", entry->d_name, FNM_PERIOD) == 0 &&
           strchr(entry->d_name, '\n') == NULL;
}

bool data_files_visit_replays(const char *folder, replay_visitor *visit, void *context,
                              struct error *error)
{
    struct path path = path_join(folder, REPLAYS_FOLDER);
    struct dirent **entries;
    int count = scandir(path.text, &entries, is_replay, alphasort);
    if (count < 0) {
        return errno == ENOENT || FAIL(error, "can't read %s: %s", path.text, strerror(errno));
    }

    bool succeeded = true;
    for (int i = 0; i < count; i++) {
        succeeded = succeeded && visit(entries[i]->d_name, context, error);
        free(entries[i]);
    }
    free(entries);
    return succeeded;
}

struct path data_files_replay_path(const char *folder, const char *name)
{
    struct path replays = path_join(folder, REPLAYS_FOLDER);
    return path_join(replays.text, name);
}

struct folder_pair {
    const char *from;
    const char *to;
};

static bool copy_replay(const char *name, void *context, struct error *error)
{
    const struct folder_pair *folders = context;
    struct path source = data_files_replay_path(folders->from, name);
    struct path copy = data_files_replay_path(folders->to, name);
    return data_files_copy(source.text, copy.text, 0640, error) ||
           (!file_exists(source.text) && errno == ENOENT && !file_exists(copy.text));
}

bool data_files_copy_replays(const char *from, const char *to, struct error *error)
{
    struct path replays = path_join(to, REPLAYS_FOLDER);
    return file_make_folder(replays.text, 0750, error) &&
           data_files_visit_replays(from, copy_replay, &(struct folder_pair){from, to}, error);
}

bool data_files_give(const char *path, const char *folder, struct error *error)
{
    struct stat owner;
    return stat(folder, &owner) != 0 || geteuid() != 0 ||
           lchown(path, owner.st_uid, owner.st_gid) == 0 ||
           FAIL(error, "can't give %s to the owner of %s: %s", path, folder, strerror(errno));
}

bool data_files_sync(const char *folder, struct error *error)
{
    int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    bool synced = (fd >= 0 && syncfs(fd) == 0) ||
                  FAIL(error, "can't write to %s: %s", folder, strerror(errno));
    if (fd >= 0) {
        close(fd);
    }
    return synced;
}
