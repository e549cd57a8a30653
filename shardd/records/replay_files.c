#include "shardd/records/replay_files.h"

#include "base/file.h"
#include "base/macros.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <sodium.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum {
    /* Replays must never be why a result can't be saved. */
    LEAST_FREE_BYTES = 64 << 20,
    MATCHES_SEARCHED = 100,
};

struct path replay_files_folder(struct database *database)
{
    struct path file = path_of(sqlite3_db_filename(database->handle, "main"));
    char *slash = strrchr(file.text, '/');
    if (slash == NULL) {
        return path_of("/dev/null");
    }
    *slash = '\0';
    return path_join(file.text, "replays");
}

struct path replay_files_path(struct database *database, const uint8_t id[MATCH_ID_SIZE])
{
    char name[REPLAY_FILE_NAME_SIZE];
    struct path folder = replay_files_folder(database);
    sodium_bin2hex(name, sizeof name, id, MATCH_ID_SIZE);
    TEXT_APPEND(name, REPLAY_SUFFIX);
    return path_join(folder.text, name);
}

static bool append_to(int fd, int64_t offset, const struct iovec *pieces, int count,
                      struct error *error)
{
    struct statvfs disk;
    if (fstatvfs(fd, &disk) == 0 && disk.f_blocks > 0 &&
        (uint64_t)disk.f_bavail * disk.f_frsize < LEAST_FREE_BYTES) {
        return FAIL(error, "the disk is nearly full");
    }
    if (lseek(fd, 0, SEEK_END) != offset) {
        return FAIL(error, "an earlier part is missing");
    }

    size_t size = 0;
    for (int i = 0; i < count; i++) {
        size += pieces[i].iov_len;
    }

    ssize_t written = writev(fd, pieces, count);
    return written == (ssize_t)size || FAIL(error, "%s", strerror(written < 0 ? errno : ENOSPC));
}

bool replay_files_append(struct database *database, const uint8_t id[MATCH_ID_SIZE], int64_t offset,
                         const struct iovec *pieces, int count, struct error *error)
{
    struct path folder = replay_files_folder(database);
    if (offset == 0 && !file_make_folder(folder.text, 0750, error)) {
        return false;
    }

    struct path path = replay_files_path(database, id);
    int fd = open(path.text, O_WRONLY | O_CLOEXEC | (offset == 0 ? O_CREAT : 0), 0640);
    if (fd < 0) {
        return FAIL(error, "%s", strerror(errno));
    }

    bool appended = append_to(fd, offset, pieces, count, error);
    close(fd);
    if (!appended && offset == 0) {
        unlink(path.text);
    }
    return appended;
}

void replay_files_note_name(struct database *database, const uint8_t id[MATCH_ID_SIZE],
                            int64_t offset, int64_t account)
{
    sql_run(database,
            "INSERT OR REPLACE INTO replay_names SELECT ?, ?, id FROM players WHERE id = ?",
            SQL_VALUES(SQL_BLOB(id, MATCH_ID_SIZE), SQL_INT(offset), SQL_INT(account)));
}

void replay_files_write_names(struct database *database, const uint8_t id[MATCH_ID_SIZE],
                              int64_t from)
{
    struct path path = replay_files_path(database, id);
    int fd = open(path.text, O_WRONLY | O_CLOEXEC);
    if (fd < 0) {
        return;
    }

    const struct sql_value *values = SQL_VALUES(SQL_BLOB(id, MATCH_ID_SIZE), SQL_INT(from));
    sqlite3_stmt *row = sql_query(database,
                                  "SELECT place, name FROM replay_names JOIN players ON id = "
                                  "player WHERE replay = ? AND place >= ?",
                                  values);
    for (bool writes = true; sql_next(database, row);) {
        const char *name = sql_column_text(row, 1);
        writes = writes &&
                 pwrite(fd, name, strnlen(name, NAME_SIZE - 1), sqlite3_column_int64(row, 0)) > 0;
    }
    close(fd);
}

/* The path of the match whose uid is in this column. */
static struct path path_in_row(struct database *database, sqlite3_stmt *row, int column,
                               uint8_t id[MATCH_ID_SIZE])
{
    const void *uid = sqlite3_column_blob(row, column);
    memset(id, 0, MATCH_ID_SIZE);
    if (sqlite3_column_bytes(row, column) == MATCH_ID_SIZE) {
        memcpy(id, uid, MATCH_ID_SIZE);
    }
    return replay_files_path(database, id);
}

void replay_files_blank_names(struct database *database, int64_t account)
{
    static const char blank[NAME_SIZE];
    sqlite3_stmt *row =
        sql_query(database, "SELECT replay, place FROM replay_names WHERE player = ?",
                  SQL_VALUES(SQL_INT(account)));
    int last_fd = -1;

    while (sql_next(database, row)) {
        uint8_t id[MATCH_ID_SIZE];
        struct path path = path_in_row(database, row, 0, id);
        int fd = open(path.text, O_WRONLY | O_CLOEXEC);
        if (fd < 0 ||
            pwrite(fd, blank, sizeof blank, sqlite3_column_int64(row, 1)) != sizeof blank) {
            unlink(path.text);
        }
        if (fd >= 0 && last_fd >= 0) {
            close(last_fd);
        }
        last_fd = fd >= 0 ? fd : last_fd;
    }

    /* One wait for the disk, however many files there were. */
    if (last_fd >= 0) {
        syncfs(last_fd);
        close(last_fd);
    }
}

int replay_files_list_matches(struct database *database, int64_t account,
                              struct replay_listing *rows, int most)
{
    static const char query[] =
        "SELECT uid, started, mode, theatre, rounds, wins, frags, deaths"
        " FROM (SELECT match, count(*) AS rounds, sum(won) AS wins, sum(frags) AS frags,"
        " sum(deaths) AS deaths FROM results WHERE player = ? GROUP BY match"
        " ORDER BY match DESC LIMIT ?) JOIN matches ON id = match"
        " ORDER BY started DESC, match DESC";
    sqlite3_stmt *row = sql_query(database, query, SQL_VALUES(SQL_INT(account), SQL_INT(most)));

    int count = 0;
    while (sql_next(database, row)) {
        struct replay_listing listing = {.started_s = sqlite3_column_int64(row, 1),
                                         .rounds = sqlite3_column_int(row, 4),
                                         .wins = sqlite3_column_int(row, 5),
                                         .frags = sqlite3_column_int(row, 6),
                                         .deaths = sqlite3_column_int(row, 7)};
        struct path path = path_in_row(database, row, 0, listing.id.bytes);
        TEXT_COPY(listing.mode, sql_column_text(row, 2));
        TEXT_COPY(listing.theatre, sql_column_text(row, 3));
        listing.lacks_replay = !file_exists(path.text);
        rows[count++] = listing;
    }
    return count;
}

void replay_files_list(struct database *database, int64_t account, struct replay_list *list)
{
    struct replay_listing rows[MATCHES_SEARCHED];
    int count = replay_files_list_matches(database, account, rows, MATCHES_SEARCHED);
    list->rows_count = 0;
    for (int i = 0; i < count && list->rows_count < MAX_LISTED_REPLAYS; i++) {
        if (!rows[i].lacks_replay) {
            list->rows[list->rows_count++] = rows[i];
        }
    }
}

bool replay_files_read(struct database *database, struct replay_part *part)
{
    struct path path = replay_files_path(database, part->asked.id.bytes);
    int fd = open(path.text, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        return false;
    }

    off_t size = lseek(fd, 0, SEEK_END);
    part->size = (int32_t)MIN(size, MAX_REPLAY_SIZE);
    part->bytes_size = (int32_t)pread(fd, part->bytes, sizeof part->bytes, part->asked.offset);
    close(fd);
    return size > 0 && part->bytes_size > 0;
}
