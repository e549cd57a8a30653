/* When a standing room's match starts: at an admin's word, by its timetable, or when all are ready.
 */
#pragma once

#include "shardd/people/people_state.h"
#include "shardd/rooms/room.h"

enum {
    CALL_AHEAD_S = 10 * 60,
    /* A scheduled match that can't start on time is called off after this long. */
    START_GRACE_S = 15 * 60,
    /* One that is late leaves this long for the rest of its players to come. */
    LATE_START_S = 30,
};

/* The room must have members. A countdown that ends sooner stays. */
void starts_count_down(struct talk *talk, const struct charter *charter, struct room *room,
                       int64_t delay_ms);

/* Returns when it next needs to, as long as the wall clock doesn't step. */
int64_t starts_advance(struct people_state *people, struct charter *charter, struct room *room);
