/* Brings back the rooms that a crash has left in the store, and holds their seats. */
#pragma once

#include "shardd/people/parties.h"
#include "shardd/recovery/checkpoints.h"

enum {
    CHECKPOINT_LASTS_S = 600, /* after the shard was last known to be up */
    RESUME_WAIT_MS = 15000,   /* for people, before a match goes on without them */
    MOST_FAULTS = 1,
    MOST_RESTORATIONS = 10, /* for crashes that leave no note, such as by want of memory */
};

/* What the last process left word of. */
struct crash {
    bool has_faulted;
    int32_t suspect; /* a room's id, or 0 if any might be at fault */
};

/* Into an empty shard, before its store starts. */
void room_restore_all(struct checkpoints *checkpoints, struct parties *parties, struct crash crash);
