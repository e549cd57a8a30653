#include "shardd/recovery/replay_repair.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "room/sync/replay_format.h"
#include "shardd/records/replay_files.h"

static bool ends_unsaved_round(const struct record *record, int32_t round)
{
    struct message message;
    int type = record->type == REPLAY_MESSAGE && record->size > 0 ? record->bytes[0] : 0;
    return type == MESSAGE_MATCH_OVER ||
           (type == MESSAGE_ROUND_OVER && (!message_decode(&message, record->bytes, record->size) ||
                                           message.round_over.round >= round));
}

/* A power cut may have left zeros, or anything else, where the last bytes were to go. */
static struct replay_end find_end(const uint8_t *bytes, size_t size, int32_t round)
{
    struct replay_end end = {0};
    if (size < REPLAY_MAGIC_SIZE || memcmp(bytes, REPLAY_MAGIC, REPLAY_MAGIC_SIZE) != 0) {
        return end;
    }

    struct record_reader reader = {bytes, size, REPLAY_MAGIC_SIZE};
    struct record record;
    int32_t tick = 0;
    while (record_next(&reader, &record) && record.type >= REPLAY_HEADER &&
           record.type <= REPLAY_RESTART && record.type != REPLAY_END &&
           !ends_unsaved_round(&record, round)) {
        bool is_frame = record.type == REPLAY_KEYFRAME || record.type == REPLAY_FRAME;
        if (is_frame && (record.size == 0 || record.bytes[0] > REPLAY_FRAME_TICKS)) {
            break;
        }

        /* A record's first bytes may have reached the disk without its last, so the file ends only
         * where another begins or at its own end. Nor may it end before its first frame. */
        bool has_begun = end.size > 0 || is_frame;
        bool is_whole = reader.at == size || bytes[reader.at] != 0;
        tick += is_frame ? record.bytes[0] : 0;
        if (has_begun && is_whole) {
            end = (struct replay_end){(int64_t)reader.at, tick};
        }
    }
    return end;
}

static bool cut(int fd, int32_t round, struct replay_end *end)
{
    off_t size = lseek(fd, 0, SEEK_END);
    if (size <= 0) {
        return size == 0;
    }

    void *bytes = mmap(NULL, (size_t)size, PROT_READ, MAP_PRIVATE, fd, 0);
    if (bytes == MAP_FAILED) {
        return false;
    }
    *end = find_end(bytes, (size_t)size, round);
    munmap(bytes, (size_t)size);
    return ftruncate(fd, end->size) == 0;
}

bool replay_repair(struct database *database, const struct match_standing *standing,
                   struct replay_end *end)
{
    *end = (struct replay_end){0};
    struct path path = replay_files_path(database, standing->match_id);
    int fd = open(path.text, O_RDWR | O_CLOEXEC);
    bool is_cut = fd >= 0 ? cut(fd, standing->round, end) : errno == ENOENT;
    if (fd >= 0) {
        close(fd);
    }
    if (!is_cut) {
        return false;
    }

    /* Otherwise `forget` would blank whatever comes to stand in those places. */
    sql_run(database, "DELETE FROM replay_names WHERE replay = ? AND place >= ?",
            SQL_VALUES(SQL_BLOB(standing->match_id, MATCH_ID_SIZE), SQL_INT(end->size)));
    replay_files_write_names(database, standing->match_id, 0);
    return database->failure == SQLITE_OK;
}
