#include "web/source/public_replay.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/array.h"
#include "base/json.h"
#include "base/macros.h"
#include "base/memory.h"
#include "shardd/stats/match_stats.h"

struct public_replay {
    int fd;
    struct {
        size_t *all;
        int count;
    } blanks; /* where each of those names begins */
};

struct public_replay *public_replay_open(struct archive *archive, int64_t match, size_t *size)
{
    json_t *summary = match_stats_summary(&archive->database, match);
    int fd = open(json_get_text(summary, "replay"), O_RDONLY | O_CLOEXEC);
    json_decref(summary);
    if (fd < 0) {
        return NULL;
    }

    /* The size comes first: a name is in the database before it is in the file. */
    struct stat file = {0};
    fstat(fd, &file);
    *size = (size_t)file.st_size;

    struct public_replay *replay = memory_new(1, sizeof *replay);
    replay->fd = fd;
    sqlite3_stmt *row =
        sql_query(&archive->database,
                  "SELECT place FROM replay_names JOIN matches ON uid = replay"
                  " JOIN player_marks USING (player) WHERE id = ? AND mark = 'hidden'",
                  SQL_VALUES(SQL_INT(match)));
    while (sql_next(&archive->database, row)) {
        *ARRAY_APPEND(&replay->blanks) = (size_t)sqlite3_column_int64(row, 0);
    }
    return replay;
}

ssize_t public_replay_read(const struct public_replay *replay, char *bytes, size_t size,
                           size_t offset)
{
    ssize_t count = pread(replay->fd, bytes, size, (off_t)offset);
    for (int i = 0; i < replay->blanks.count && count > 0; i++) {
        size_t from = MAX(replay->blanks.all[i], offset);
        size_t to = MIN(replay->blanks.all[i] + NAME_SIZE, offset + (size_t)count);
        if (from < to) {
            memset(bytes + (from - offset), 0, to - from);
        }
    }
    return count;
}

void public_replay_close(void *replay)
{
    struct public_replay *closed = replay;
    close(closed->fd);
    free(closed->blanks.all);
    free(closed);
}
