/* A recorded match, in memory. It brings its own rules, and nothing in it is trusted. */
#pragma once

#include "client/replay/replay_marks.h"
#include "proto/message.h"
#include "room/catalog/catalog.h"
#include "room/sim/world.h"
#include "room/sync/replay_format.h"

/* A position among its records, with the tick of the last frame before it. */
struct replay_cursor {
    struct record_reader reader;
    int32_t tick;
};

struct replay {
    struct buffer bytes;
    struct replay_header header;
    struct catalog *catalog;
    struct match_begin begin;
    struct world *first_world;
    struct replay_cursor start; /* just after that */
    int32_t last_tick;
    bool is_whole; /* and not cut short, as by a crash */
    struct replay_marks marks;
    struct buffer landmarks; /* see replay_landmark() */
};

/* Takes the bytes, also when it fails. */
struct replay *replay_open(struct buffer *bytes, struct error *error);
struct replay *replay_load(const char *path, struct error *error);
void replay_free(struct replay *replay);

/* False at the end, or where the replay stops making sense. */
bool replay_next(struct replay_cursor *cursor, struct record *record);

/* The keyframes and the news, in order, so that a seek needn't read all that lies between them.
 * Sets the cursor to just before one. False past the last, though a file may have more than are
 * kept. */
bool replay_landmark(const struct replay *replay, int index, struct replay_cursor *cursor);

static inline bool replay_is_frame(const struct record *record)
{
    return record->type == REPLAY_KEYFRAME || record->type == REPLAY_FRAME;
}

/* Turns the frame before into this one. After a failure it is of no use until a keyframe. */
bool replay_read_frame(const struct replay *replay, const struct record *record, int32_t tick,
                       struct world *frame);
