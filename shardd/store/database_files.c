#include "shardd/store/database_files.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/log.h"
#include "shardd/store/spare_name.h"

enum {
    WRITE_VERSION_AT = 18,
    HEADER_SIZE = WRITE_VERSION_AT + 1,
    WRITE_VERSION_OF_WAL = 2,
};

enum {
    MAIN_FILE,
    LOG_FILE,
    INDEX_FILE
};

static struct path file_path(const char *database_path, int file)
{
    static const char *const endings[DATABASE_FILE_COUNT] = {"", "-wal", "-shm"};
    struct path path = path_of(database_path);
    size_t length = strlen(path.text);
    snprintf(path.text + length, sizeof path.text - length, "%s", endings[file]);
    return path;
}

static ino_t inode_at(const char *database_path, int file)
{
    struct path path = file_path(database_path, file);
    struct stat status;
    return stat(path.text, &status) == 0 ? status.st_ino : 0;
}

static enum database_kind kind_of(const char header[HEADER_SIZE])
{
    static const char magic[] = "SQLite format 3";
    if (memcmp(header, magic, sizeof magic) != 0) {
        return DATABASE_NONE;
    }
    return header[WRITE_VERSION_AT] == WRITE_VERSION_OF_WAL ? DATABASE_LOGGED : DATABASE_STANDALONE;
}

enum database_kind database_files_kind(const char *path)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0) {
        return DATABASE_NONE;
    }

    char header[HEADER_SIZE];
    bool whole = read(fd, header, sizeof header) == sizeof header;
    close(fd);
    return whole ? kind_of(header) : DATABASE_NONE;
}

/* Through SQLite's own descriptor, since closing another would drop its locks. */
static bool has_foreign_header(struct database *database)
{
    sqlite3_file *file = NULL;
    char header[HEADER_SIZE];
    sqlite3_file_control(database->handle, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    int code = file->pMethods->xRead(file, header, sizeof header, 0);
    return code == SQLITE_IOERR_SHORT_READ ||
           (code == SQLITE_OK && kind_of(header) != DATABASE_LOGGED);
}

static bool has_foreign_contents(struct database_files *files, struct database *database)
{
    struct stat status;
    return stat(files->path.text, &status) == 0 && status.st_ino == files->inodes[MAIN_FILE] &&
           !fingerprint_update(&files->fingerprint, database, status.st_mtim);
}

void database_files_note(struct database_files *files, struct database *database)
{
    *files = (struct database_files){path_of(sqlite3_db_filename(database->handle, "main"))};
    for (int i = 0; i < DATABASE_FILE_COUNT && files->path.text[0] != '\0'; i++) {
        files->inodes[i] = inode_at(files->path.text, i);
    }

    struct error ignored;
    database_files_check(files, database, &ignored);
}

bool database_files_check_writable(const char *path, struct error *error)
{
    for (int i = 0; i < DATABASE_FILE_COUNT; i++) {
        struct path file = file_path(path, i);
        struct stat status;
        if (stat(file.text, &status) == 0 &&
            ((status.st_mode & 0222) == 0 || access(file.text, R_OK | W_OK) != 0)) {
            return FAIL(error, "%s is read-only; check its owner and permissions", file.text);
        }
    }
    return true;
}

enum files_state database_files_check(struct database_files *files, struct database *database,
                                      struct error *what)
{
    if (files->inodes[MAIN_FILE] == 0) {
        return FILES_SOUND;
    }
    if (files->inodes[LOG_FILE] != 0 &&
        (has_foreign_header(database) || has_foreign_contents(files, database))) {
        error_set(what, "%s has been overwritten", files->path.text);
        return FILES_OVERWRITTEN;
    }

    for (int i = 0; i < DATABASE_FILE_COUNT; i++) {
        ino_t inode = inode_at(files->path.text, i);
        if (files->inodes[i] != 0 && inode != files->inodes[i]) {
            struct path file = file_path(files->path.text, i);
            error_set(what, "%s has been %s", file.text,
                      inode == 0 ? "deleted or moved" : "replaced");
            return FILES_DETACHED;
        }
    }
    return database_files_check_writable(files->path.text, what) ? FILES_SOUND : FILES_READ_ONLY;
}

bool database_files_is_replaced(const struct database_files *files)
{
    ino_t inode = inode_at(files->path.text, MAIN_FILE);
    return inode != 0 && inode != files->inodes[MAIN_FILE];
}

struct path database_files_log_path(const char *path)
{
    return file_path(path, LOG_FILE);
}

static struct path set_log_aside(const char *path)
{
    struct path log = file_path(path, LOG_FILE);
    struct path index = file_path(path, INDEX_FILE);
    struct path aside = spare_name(log.text, ".old");
    rename(log.text, aside.text);
    unlink(index.text);
    return aside;
}

void database_files_set_own_log_aside(const struct database_files *files)
{
    if (inode_at(files->path.text, LOG_FILE) == files->inodes[LOG_FILE]) {
        set_log_aside(files->path.text);
    }
}

void database_files_set_stale_log_aside(const char *path)
{
    struct path log = file_path(path, LOG_FILE);
    struct stat status;
    if (stat(log.text, &status) == 0 && status.st_size > 0 &&
        database_files_kind(path) == DATABASE_STANDALONE) {
        struct path aside = set_log_aside(path);
        log_warning("%s belongs to an earlier database, and is now %s", log.text, aside.text);
    }
}
