#include "shardd/records/backfill.h"

#include "base/clock.h"
#include "base/macros.h"
#include "base/memory.h"
#include "shardd/records/names/lookalikes.h"
#include "shardd/records/rollups/rollup_progress.h"

struct slice_job {
    struct job job;
    struct backfill *backfill;
    bool was_last;
};

static enum job_progress fill_slice(struct job *job, struct database *database, bool writable)
{
    struct slice_job *slice = CONTAINER_OF(job, struct slice_job, job);
    if (writable && !lookalikes_are_complete(database)) {
        lookalikes_catch_up(database);
    } else if (writable) {
        rollup_progress_advance(database);
    }

    slice->was_last = lookalikes_are_complete(database) && rollup_progress_is_complete(database);
    return writable || slice->was_last ? JOB_FINISHED : JOB_MUST_WRITE;
}

static void finish_slice(struct job *job)
{
    const struct slice_job *slice = CONTAINER_OF(job, struct slice_job, job);
    if (job->failed) {
        slice->backfill->due_ms = job->gives_up_ms + JOB_PATIENCE_MS;
    } else if (!slice->was_last) {
        slice->backfill->due_ms = 0;
    }
}

int64_t backfill_advance(struct backfill *backfill, struct store *store, int64_t now_ms)
{
    if (now_ms >= backfill->due_ms) {
        struct slice_job *slice = memory_new(1, sizeof *slice);
        slice->job = (struct job){
            .run = fill_slice, .finish = finish_slice, .gives_up_ms = now_ms + JOB_PATIENCE_MS};
        slice->backfill = backfill;
        backfill->due_ms = NEVER_MS;
        store_submit(store, &slice->job);
    }
    return backfill->due_ms;
}
