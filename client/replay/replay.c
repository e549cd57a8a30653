#include "client/replay/replay.h"

#include "base/file.h"
#include "base/memory.h"
#include "room/settings/game_options.h"
#include "room/sync/delta.h"
#include "room/sync/view.h"
#include "room/sync/world_codec.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_LANDMARKS = 1 << 16
};

struct landmark {
    uint32_t offset;
    int32_t tick;
};

bool replay_landmark(const struct replay *replay, int index, struct replay_cursor *cursor)
{
    if ((size_t)index >= replay->landmarks.size / sizeof(struct landmark)) {
        return false;
    }

    const struct landmark *landmark = (const struct landmark *)replay->landmarks.bytes + index;
    *cursor = replay->start;
    cursor->reader.at = landmark->offset;
    cursor->tick = landmark->tick;
    return true;
}

bool replay_next(struct replay_cursor *cursor, struct record *record)
{
    struct replay_cursor next = *cursor;
    if (!record_next(&next.reader, record)) {
        return false;
    }

    bool has_ticks = replay_is_frame(record) || record->type == REPLAY_ORDERS;
    if (has_ticks && (record->size == 0 || record->bytes[0] > REPLAY_FRAME_TICKS)) {
        return false;
    }
    next.tick += replay_is_frame(record) ? record->bytes[0] : 0;
    *cursor = next;
    return true;
}

bool replay_read_frame(const struct replay *replay, const struct record *record, int32_t tick,
                       struct world *frame)
{
    if (record->type == REPLAY_KEYFRAME) {
        world_clear(frame, replay->first_world, tick);
    }

    struct bit_reader reader = {.bytes = record->bytes, .size = record->size, .used = 1};
    delta_carry(frame, tick);
    delta_read(&reader, frame);
    return !reader.failed && view_is_sane(frame, &replay->catalog->rules);
}

static bool take_asset(struct asset_set *files, const struct record *record, struct error *error)
{
    char *name = memory_new(1, record->size + 2);
    memcpy(name, record->bytes, record->size);
    bool added = asset_set_add(files, name, name + strlen(name) + 1, error);
    free(name);
    return added;
}

static bool read_header(struct replay *replay, struct record_reader *reader, struct error *error)
{
    struct record record;
    if (replay->bytes.size < REPLAY_MAGIC_SIZE ||
        memcmp(replay->bytes.bytes, REPLAY_MAGIC, REPLAY_MAGIC_SIZE) != 0) {
        return FAIL(error, "this is not a Hulldown replay");
    }

    *reader = (struct record_reader){replay->bytes.bytes, replay->bytes.size, REPLAY_MAGIC_SIZE};
    if (!record_next(reader, &record) || record.type != REPLAY_HEADER ||
        !record_read_fields(&record, &replay->header, replay_visit_header)) {
        return FAIL(error, "the replay's header is damaged");
    }
    return replay->header.version <= REPLAY_VERSION ||
           FAIL(error, "the replay is from a later Hulldown; install that one");
}

/* Leaves `start` at the record of the first world. */
static bool read_rules(struct replay *replay, struct record_reader *reader, struct record *start,
                       struct error *error)
{
    struct asset_set files = {0};
    struct message message;
    bool is_sound = true;

    *start = (struct record){0};
    while (is_sound && record_next(reader, start) && start->type != REPLAY_START) {
        if (start->type == REPLAY_ASSET) {
            is_sound = take_asset(&files, start, error);
        } else if (start->type == REPLAY_MESSAGE &&
                   message_decode(&message, start->bytes, start->size) &&
                   message.type == MESSAGE_MATCH_BEGIN) {
            replay->begin = message.match_begin;
        }
    }

    if (is_sound && (start->type != REPLAY_START || replay->begin.vehicle_count == 0 ||
                     !room_settings_are_valid(&replay->begin.settings))) {
        is_sound = FAIL(error, "the replay ends before its match begins");
    }
    replay->catalog = is_sound ? catalog_compile(&files, error) : NULL;
    asset_set_free(&files);
    return replay->catalog != NULL;
}

/* It decodes nothing, so that even the longest replay opens at once. */
static void index_record(struct replay *replay, const struct replay_cursor *before,
                         const struct record *record)
{
    bool is_landmark = record->type == REPLAY_KEYFRAME || record->type == REPLAY_MESSAGE ||
                       record->type == REPLAY_NAME || record->type == REPLAY_TERRAIN ||
                       record->type == REPLAY_RESTART;
    if (is_landmark && replay->landmarks.size < MAX_LANDMARKS * sizeof(struct landmark)) {
        struct landmark landmark = {(uint32_t)before->reader.at, before->tick};
        buffer_append(&replay->landmarks, &landmark, sizeof landmark);
    }

    /* The next round begins on the tick that ends one. */
    int type = record->type == REPLAY_MESSAGE && record->size > 0 ? record->bytes[0] : 0;
    if (type == MESSAGE_LOSS || type == MESSAGE_ROUND_OVER || record->type == REPLAY_RESTART) {
        replay_marks_add(&replay->marks,
                         type == MESSAGE_LOSS ? REPLAY_MARK_KILL : REPLAY_MARK_ROUND, before->tick);
    }
}

static void index_records(struct replay *replay)
{
    struct record record;
    struct replay_cursor cursor = replay->start;
    replay_marks_add(&replay->marks, REPLAY_MARK_ROUND, cursor.tick);
    for (struct replay_cursor before = cursor; replay_next(&cursor, &record); before = cursor) {
        index_record(replay, &before, &record);
        replay->is_whole = record.type == REPLAY_END;
    }
    replay->last_tick = cursor.tick;
    replay_marks_finish(&replay->marks, replay->last_tick);
}

static bool read_outline(struct replay *replay, struct error *error)
{
    struct record record;
    if (!read_header(replay, &replay->start.reader, error) ||
        !read_rules(replay, &replay->start.reader, &record, error)) {
        return false;
    }

    struct world *world = replay->first_world =
        memory_new(1, world_size(replay->begin.vehicle_count));
    struct game_options options =
        game_options_from(&replay->begin.settings, replay->begin.vehicle_count);
    world_init(world, &options);
    if (!record_read_fields(&record, world, world_codec_visit) ||
        !view_is_sane(world, &replay->catalog->rules)) {
        return FAIL(error, "the replay's first world is damaged");
    }

    replay->begin.watching = true;
    replay->start.tick = world->tick;
    index_records(replay);
    return true;
}

struct replay *replay_open(struct buffer *bytes, struct error *error)
{
    struct replay *replay = memory_new(1, sizeof *replay);
    replay->bytes = *bytes;
    *bytes = (struct buffer){0};

    if (!read_outline(replay, error)) {
        replay_free(replay);
        return NULL;
    }
    return replay;
}

struct replay *replay_load(const char *path, struct error *error)
{
    struct buffer bytes = {0};
    bytes.bytes = (uint8_t *)file_read(path, MAX_REPLAY_SIZE, &bytes.size, error);
    bytes.capacity = bytes.size;
    if (bytes.bytes == NULL) {
        return NULL;
    }

    struct replay *replay = replay_open(&bytes, error);
    if (replay == NULL) {
        error_prefix(error, "%s", path);
    }
    return replay;
}

void replay_free(struct replay *replay)
{
    if (replay != NULL) {
        buffer_release(&replay->bytes);
        buffer_release(&replay->landmarks);
        replay_marks_release(&replay->marks);
        catalog_free(replay->catalog);
        free(replay->first_world);
        free(replay);
    }
}
