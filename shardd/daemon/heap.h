/* Gives free memory back to the system after many matches have begun or ended. The allocator would
 * otherwise keep the most that any burst ever took. Owned by the main loop. */
#pragma once

#include "shardd/shard/shard.h"

struct heap {
    int match_count; /* at the last tidying */
    int64_t due_ms;  /* 0 while none is planned */
};

/* Returns when it next needs to. */
int64_t heap_advance(struct heap *heap, struct shard *shard);
