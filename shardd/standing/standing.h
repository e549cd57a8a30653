/* Standing rooms as a whole: it keeps a room for each charter, and starts their matches. Owned by
 * the main loop. */
#pragma once

#include "shardd/people/people_state.h"
#include "shardd/rooms/room.h"

struct standing_rooms {
    struct people_state *people;
    struct rooms *rooms;

    /* As of its last look at them. */
    uint32_t seen_version;
    int64_t seen_s;
    int64_t due_ms;

    bool has_stale_rosters;
    bool is_reading;
};

/* Reads the charters at once, so the store must not be running a job. Their rooms open in its first
 * turn, unless an upgrade or a checkpoint has brought them by then. */
void standing_init(struct standing_rooms *standing, struct people_state *people);

/* Returns when it next needs to. */
int64_t standing_advance(struct standing_rooms *standing);

/* Brings the rooms into line at once, after a charter has changed. */
void standing_review(struct standing_rooms *standing);

/* Removes a charter for good. The caller closes its room. */
void standing_revoke(struct standing_rooms *standing, const char *folded);

/* For a shard that stops. They open again if it starts. */
void standing_close_all(struct standing_rooms *standing);

/* After an account has been erased or renamed. */
void standing_note_name_gone(struct standing_rooms *standing);
