/* Gives free memory back to the system after many matches have begun or ended. Each of the
 * allocator's arenas would otherwise keep the most that it ever held, and as matches' threads move
 * from arena to arena, the sum of those peaks keeps rising. Owned by the main loop. */
#pragma once

#include "shardd/shard/shard.h"

struct heap {
    int match_count;         /* at the last tidying */
    int64_t matches_started; /* by then */
    int64_t due_ms;          /* 0 while none is planned */
};

/* Returns when it next needs to. */
int64_t heap_advance(struct heap *heap, struct shard *shard);
