#include "shardd/records/replay_pruning.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/clock.h"
#include "base/file.h"
#include "base/macros.h"
#include "base/memory.h"
#include "base/text.h"
#include "shardd/records/conduct/reports.h"
#include "shardd/records/replay_files.h"

/* A slice's work, in units of looking at one file. That comes to a few milliseconds. */
enum {
    SLICE_WORK = 1024,
    UNLINK_WORK = 16,
    BYTES_PER_WORK = 64 << 10,
    NAMES_WORK = 8,
    MOST_GONE = SLICE_WORK / NAMES_WORK,
};

enum pruning_stage {
    PRUNING_LISTS,
    PRUNING_REMOVES,
    PRUNING_FORGETS, /* where names were, in any file that is gone, whoever removed it */
    PRUNING_DONE,
};

struct listed_file {
    char name[REPLAY_FILE_NAME_SIZE];
    int64_t written_s;
    int64_t size;
};

/* Owned by whoever has its job. */
struct replay_pruning {
    enum pruning_stage stage;
    int64_t bytes_left;
    int64_t most_age_s;
    int work_left;

    DIR *folder;
    struct buffer files; /* of struct listed_file; once they are all there, newest first */
    size_t next_file;
    int kept;
    bool has_removed;

    uint8_t last_id[MATCH_ID_SIZE]; /* whose names have been looked at */
    size_t last_id_size;            /* 0 before the first */
    uint8_t gone[MOST_GONE][MATCH_ID_SIZE];
    int gone_count;
};

struct replay_pruning *replay_pruning_new(int64_t most_bytes, int64_t most_age_s)
{
    struct replay_pruning *pruning = memory_new(1, sizeof *pruning);
    pruning->bytes_left = most_bytes;
    pruning->most_age_s = most_age_s;
    return pruning;
}

void replay_pruning_free(struct replay_pruning *pruning)
{
    if (pruning == NULL) {
        return;
    }
    if (pruning->folder != NULL) {
        closedir(pruning->folder);
    }
    buffer_release(&pruning->files);
    free(pruning);
}

static size_t count_files(const struct replay_pruning *pruning)
{
    return pruning->files.size / sizeof(struct listed_file);
}

static int compare_newest_first(const void *left, const void *right)
{
    const struct listed_file *a = left;
    const struct listed_file *b = right;
    return (a->written_s < b->written_s) - (a->written_s > b->written_s);
}

static void list_one(struct replay_pruning *pruning, struct database *database)
{
    if (pruning->folder == NULL) {
        struct path path = replay_files_folder(database);
        pruning->folder = opendir(path.text);
    }

    const struct dirent *entry = pruning->folder != NULL ? readdir(pruning->folder) : NULL;
    if (entry == NULL) {
        if (count_files(pruning) > 0) {
            qsort(pruning->files.bytes, count_files(pruning), sizeof(struct listed_file),
                  compare_newest_first);
        }
        pruning->stage = PRUNING_REMOVES;
        return;
    }

    struct stat status;
    pruning->work_left--;
    if (strlen(entry->d_name) == REPLAY_FILE_NAME_SIZE - 1 &&
        strstr(entry->d_name, REPLAY_SUFFIX) != NULL &&
        fstatat(dirfd(pruning->folder), entry->d_name, &status, 0) == 0) {
        struct listed_file file = {.written_s = status.st_mtime, .size = status.st_size};
        memcpy(file.name, entry->d_name, sizeof file.name);
        buffer_append(&pruning->files, &file, sizeof file);
    }
}

/* A file whose reports can't be read counts as evidence. */
static bool is_evidence(struct database *database, const struct listed_file *file)
{
    char match[MATCH_TEXT_SIZE];
    TEXT_COPY(match, file->name);
    return reports_cite_match(database, match) || database->failure != SQLITE_OK;
}

static void remove_one(struct replay_pruning *pruning, struct database *database)
{
    if (pruning->next_file == count_files(pruning)) {
        pruning->stage = pruning->has_removed ? PRUNING_FORGETS : PRUNING_DONE;
        return;
    }

    const struct listed_file *file =
        (const struct listed_file *)pruning->files.bytes + pruning->next_file++;
    pruning->bytes_left -= file->size;
    if (pruning->bytes_left >= 0 && clock_wall_s() - file->written_s <= pruning->most_age_s) {
        pruning->kept++;
        return;
    }

    pruning->work_left -= UNLINK_WORK + (int)MIN(file->size / BYTES_PER_WORK, SLICE_WORK);
    if (is_evidence(database, file)) {
        pruning->kept++;
    } else if (unlinkat(dirfd(pruning->folder), file->name, 0) == 0) {
        pruning->has_removed = true;
    }
}

static void check_one(struct replay_pruning *pruning, struct database *database)
{
    uint8_t after[MATCH_ID_SIZE];
    memcpy(after, pruning->last_id, sizeof after);
    sqlite3_stmt *row =
        sql_query(database,
                  "SELECT replay FROM replay_names WHERE replay > ?"
                  " AND length(replay) = ? ORDER BY replay LIMIT 1",
                  SQL_VALUES(SQL_BLOB(after, pruning->last_id_size), SQL_INT(MATCH_ID_SIZE)));
    bool found = false;
    while (sql_next(database, row)) {
        memcpy(pruning->last_id, sqlite3_column_blob(row, 0), MATCH_ID_SIZE);
        pruning->last_id_size = MATCH_ID_SIZE;
        found = true;
    }
    if (!found) {
        pruning->stage = PRUNING_DONE;
        return;
    }

    struct path path = replay_files_path(database, pruning->last_id);
    pruning->work_left -= NAMES_WORK;
    if (!file_exists(path.text)) {
        memcpy(pruning->gone[pruning->gone_count++], pruning->last_id, MATCH_ID_SIZE);
    }
}

enum job_progress replay_pruning_run(struct replay_pruning *pruning, struct database *database,
                                     bool writable)
{
    static void (*const steps[])(struct replay_pruning *, struct database *) = {
        [PRUNING_LISTS] = list_one, [PRUNING_REMOVES] = remove_one, [PRUNING_FORGETS] = check_one};

    if (writable) {
        for (int i = 0; i < pruning->gone_count; i++) {
            sql_run(database, "DELETE FROM replay_names WHERE replay = ?",
                    SQL_VALUES(SQL_BLOB(pruning->gone[i], MATCH_ID_SIZE)));
        }
        return JOB_FINISHED;
    }

    pruning->gone_count = 0;
    pruning->work_left = SLICE_WORK;
    while (pruning->work_left > 0 && pruning->stage != PRUNING_DONE) {
        steps[pruning->stage](pruning, database);
    }
    return pruning->gone_count > 0 ? JOB_MUST_WRITE : JOB_FINISHED;
}

bool replay_pruning_is_done(const struct replay_pruning *pruning)
{
    return pruning->stage == PRUNING_DONE;
}

int replay_pruning_count_kept(const struct replay_pruning *pruning)
{
    return pruning->kept;
}
