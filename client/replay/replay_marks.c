#include "client/replay/replay_marks.h"

#include <math.h>

#include "base/macros.h"
#include "room/sim/world.h"

enum {
    LEAD_IN_TICKS = 2 * TICKS_PER_S,
    SHARED_MARK_TICKS = TICKS_PER_S,
    MAX_MARKS = 1 << 14
};

static const struct replay_mark *last_mark(const struct replay_marks *marks)
{
    int count = replay_marks_count(marks);
    return count > 0 ? replay_marks_at(marks, count - 1) : NULL;
}

void replay_marks_add(struct replay_marks *marks, enum replay_mark_kind kind, int32_t tick)
{
    const struct replay_mark *last = last_mark(marks);
    bool shares_last = last != NULL && last->kind == kind &&
                       tick - last->tick < (kind == REPLAY_MARK_KILL ? SHARED_MARK_TICKS : 1);
    if (shares_last || replay_marks_count(marks) == MAX_MARKS) {
        return;
    }

    if (kind == REPLAY_MARK_ROUND) {
        marks->round_tick = tick;
    }
    struct replay_mark mark = {kind, tick, MAX(tick - LEAD_IN_TICKS, marks->round_tick)};
    buffer_append(&marks->items, &mark, sizeof mark);
}

void replay_marks_finish(struct replay_marks *marks, int32_t last_tick)
{
    const struct replay_mark *last = last_mark(marks);
    if (last != NULL && last->kind == REPLAY_MARK_ROUND && last->tick >= last_tick) {
        marks->items.size -= sizeof *last;
    }
}

void replay_marks_release(struct replay_marks *marks)
{
    buffer_release(&marks->items);
}

const struct replay_mark *replay_marks_after(const struct replay_marks *marks, double tick)
{
    for (int i = 0; i < replay_marks_count(marks); i++) {
        if (replay_marks_at(marks, i)->landing_tick > tick) {
            return replay_marks_at(marks, i);
        }
    }
    return NULL;
}

const struct replay_mark *replay_marks_before(const struct replay_marks *marks, double tick)
{
    for (int i = replay_marks_count(marks) - 1; i >= 0; i--) {
        if (replay_marks_at(marks, i)->landing_tick < tick) {
            return replay_marks_at(marks, i);
        }
    }
    return NULL;
}

const struct replay_mark *replay_marks_nearest(const struct replay_marks *marks, double tick,
                                               double within_ticks)
{
    const struct replay_mark *nearest = NULL;
    for (int i = 0; i < replay_marks_count(marks); i++) {
        const struct replay_mark *mark = replay_marks_at(marks, i);
        if (fabs(mark->tick - tick) <= within_ticks) {
            nearest = mark;
            within_ticks = fabs(mark->tick - tick);
        }
    }
    return nearest;
}
