#include "shardd/daemon/heap.h"

#include "base/clock.h"
#include "base/memory.h"

#include <malloc.h>
#include <stdlib.h>

enum {
    MATCHES_WORTH_TIDYING = 16,
    TURNOVER_WORTH_TIDYING = 256,
    SETTLE_MS = 2000,
};

/* It takes some milliseconds, which the store thread can spare. */
static enum job_progress tidy(struct job *job, struct database *database, bool writable)
{
    (void)job, (void)database, (void)writable;
    malloc_trim(0);
    return JOB_FINISHED;
}

int64_t heap_advance(struct heap *heap, struct shard *shard)
{
    int64_t started = (int64_t)shard->context.counters.matches_started;
    if (heap->due_ms == 0 &&
        (abs(shard->rooms.match_count - heap->match_count) >= MATCHES_WORTH_TIDYING ||
         started - heap->matches_started >= TURNOVER_WORTH_TIDYING)) {
        heap->due_ms = shard->context.now_ms + SETTLE_MS;
    }

    if (heap->due_ms != 0 && shard->context.now_ms >= heap->due_ms) {
        struct job *job = memory_new(1, sizeof *job);
        job->run = tidy;
        store_submit(shard->store, job);
        *heap = (struct heap){.match_count = shard->rooms.match_count, .matches_started = started};
    }
    return heap->due_ms != 0 ? heap->due_ms : NEVER_MS;
}
