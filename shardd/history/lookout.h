/* Notices people who have nobody to play against, and makes an event of that now and then. Owned by
 * the main loop. */
#pragma once

#include "shardd/rooms/room.h"

struct lookout {
    struct rooms *rooms;
    uint32_t seen_version; /* of the rooms */
    int64_t due_ms;        /* at which someone will have waited long enough */
    int64_t rests_until_ms;
};

/* Returns when it next needs to. */
int64_t lookout_advance(struct lookout *lookout);
