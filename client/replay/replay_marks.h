/* The moments of a replay that are worth jumping to: its kills, and the starts of its rounds. */
#pragma once

#include <stdint.h>

#include "base/buffer.h"

/* Where two share a place on a timeline, the later kind is shown. */
enum replay_mark_kind {
    REPLAY_MARK_NONE,
    REPLAY_MARK_KILL,
    REPLAY_MARK_ROUND
};

struct replay_mark {
    enum replay_mark_kind kind;
    int32_t tick;
    int32_t landing_tick; /* where a jump to it goes, so that a kill is seen coming */
};

/* In order of both their ticks. A zeroed one is empty. */
struct replay_marks {
    struct buffer items;
    int32_t round_tick; /* of the latest round's start */
};

/* Kills that follow each other closely share a mark. */
void replay_marks_add(struct replay_marks *marks, enum replay_mark_kind kind, int32_t tick);

/* After the last has been added. A round that would begin as the replay ends is none. */
void replay_marks_finish(struct replay_marks *marks, int32_t last_tick);
void replay_marks_release(struct replay_marks *marks);

/* By where they land. All three return NULL if there is none. */
const struct replay_mark *replay_marks_after(const struct replay_marks *marks, double tick);
const struct replay_mark *replay_marks_before(const struct replay_marks *marks, double tick);

/* By where they are shown. */
const struct replay_mark *replay_marks_nearest(const struct replay_marks *marks, double tick,
                                               double within_ticks);

static inline int replay_marks_count(const struct replay_marks *marks)
{
    return (int)(marks->items.size / sizeof(struct replay_mark));
}

static inline const struct replay_mark *replay_marks_at(const struct replay_marks *marks, int index)
{
    return (const struct replay_mark *)marks->items.bytes + index;
}
