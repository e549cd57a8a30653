#include "shardd/order/retention_timer.h"

#include "base/clock.h"
#include "base/macros.h"
#include "shardd/records/conduct/alts.h"
#include "shardd/records/conduct/reports.h"

enum {
    LOOK_EVERY_MS = 3600 * 1000,
    SLICE_ROWS = 200,
    BETWEEN_SLICES_MS = 100,
};

struct slice_job {
    struct job job;
    struct retention_timer *timer;
    int64_t before_s;
    bool found_any;
};

static enum job_progress delete_slice(struct job *job, struct database *database, bool writable)
{
    struct slice_job *slice = CONTAINER_OF(job, struct slice_job, job);
    slice->found_any = reports_exist_before(database, slice->before_s) ||
                       alts_exist_before(database, slice->before_s);
    if (!slice->found_any) {
        return JOB_FINISHED;
    }
    if (!writable) {
        return JOB_MUST_WRITE;
    }

    reports_expire(database, slice->before_s, SLICE_ROWS);
    alts_expire(database, slice->before_s, SLICE_ROWS);
    return JOB_FINISHED;
}

static void finish_slice(struct job *job)
{
    const struct slice_job *slice = CONTAINER_OF(job, struct slice_job, job);
    bool goes_on = slice->found_any && !job->failed;
    slice->timer->due_ms =
        slice->timer->context->now_ms + (goes_on ? BETWEEN_SLICES_MS : LOOK_EVERY_MS);
}

int64_t retention_timer_advance(struct retention_timer *timer)
{
    const struct context *context = timer->context;
    bool is_due = context->now_ms >= timer->due_ms || timer->days != context->settings.report_days;
    if (timer->due_ms == NEVER_MS || !is_due) {
        return timer->due_ms;
    }

    timer->days = context->settings.report_days;
    timer->due_ms = NEVER_MS;
    struct slice_job slice = {.job = {.run = delete_slice,
                                      .finish = finish_slice,
                                      .gives_up_ms = context->now_ms + JOB_PATIENCE_MS},
                              .timer = timer,
                              .before_s =
                                  context_wall_s(context) - (int64_t)timer->days * S_PER_DAY};
    STORE_SUBMIT_COPY(timer->store, &slice);
    return NEVER_MS;
}
