#include "shardd/data_folder.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/file.h"

bool data_folder_inherit(struct data_folder *folder, const char *path, int lock_fd,
                         struct error *error)
{
    folder->path = path_of(path);
    folder->lock_fd = lock_fd;

    struct path shard_key = path_join(path, "shard.key");
    struct path gateway_key = path_join(path, "gateway.key");
    if (!key_load_or_create(&folder->shard_key, shard_key.text, error)) {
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

    folder->lock_fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder->lock_fd < 0 || access(path, W_OK) != 0) {
        return FAIL(error, "can't write to the data folder %s: %s", path, strerror(errno));
    }
    if (flock(folder->lock_fd, LOCK_EX | LOCK_NB) != 0) {
        return FAIL(error,
                    "another shard is already using %s; stop it, or give this one its own --data",
                    path);
    }

    return data_folder_inherit(folder, path, folder->lock_fd, error);
}
