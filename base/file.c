#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/path.h"

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

char *file_read(const char *path, size_t max_size, size_t *size, struct error *error)
{
    FILE *file = fopen(path, "rbe");
    if (file == NULL) {
        error_set(error, "can't read %s: %s", path, strerror(errno));
        return NULL;
    }

    char *bytes = memory_resize(NULL, max_size + 1);
    *size = fread(bytes, 1, max_size + 1, file);
    int failure = ferror(file) ? errno : 0;
    fclose(file);

    if (failure != 0) {
        error_set(error, "can't read %s: %s", path, strerror(failure));
    } else if (*size > max_size) {
        error_set(error, "%s is larger than the limit of %zu bytes", path, max_size);
    } else {
        bytes[*size] = '\0';
        return memory_resize(bytes, *size + 1);
    }
    free(bytes);
    return NULL;
}

static bool write_all(int fd, const char *bytes, size_t size)
{
    while (size > 0) {
        ssize_t written = write(fd, bytes, size);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        bytes += MAX(written, 0);
        size -= (size_t)MAX(written, 0);
    }
    return true;
}

static bool publish(const char *path, const void *bytes, size_t size, mode_t mode, bool replace,
                    struct error *error)
{
    char draft[PATH_MAX];
    if (snprintf(draft, sizeof draft, "%s.XXXXXX", path) >= (int)sizeof draft) {
        return FAIL(error, "the path %s is too long", path);
    }

    int fd = mkostemp(draft, O_CLOEXEC);
    if (fd < 0) {
        return FAIL(error, "can't write %s: %s", path, strerror(errno));
    }

    bool done = fchmod(fd, mode) == 0 && write_all(fd, bytes, size) && fsync(fd) == 0 &&
                (replace ? rename(draft, path) == 0 : link(draft, path) == 0 || errno == EEXIST);
    if (!done) {
        error_set(error, "can't write %s: %s", path, strerror(errno));
    }
    close(fd);
    unlink(draft);
    return done;
}

bool file_replace(const char *path, const void *bytes, size_t size, mode_t mode,
                  struct error *error)
{
    return publish(path, bytes, size, mode, true, error);
}

bool file_create(const char *path, const void *bytes, size_t size, mode_t mode, struct error *error)
{
    return publish(path, bytes, size, mode, false, error);
}

bool file_make_folder(const char *path, mode_t mode, struct error *error)
{
    char parent[PATH_MAX];
    snprintf(parent, sizeof parent, "%s", path);
    for (char *slash = strchr(parent, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (parent[0] != '\0' && !file_exists(parent) && mkdir(parent, 0755) != 0 &&
            errno != EEXIST) {
            return FAIL(error, "can't make the folder %s: %s", path, strerror(errno));
        }
        *slash = '/';
    }

    struct stat status;
    if (mkdir(path, mode) != 0 && errno != EEXIST) {
        return FAIL(error, "can't make the folder %s: %s", path, strerror(errno));
    }
    if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode)) {
        return FAIL(error, "%s is not a folder", path);
    }
    return true;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    remove(path);
    return 0;
}

void file_remove_tree(const char *path)
{
    nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void file_raise_limit(void)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
}
