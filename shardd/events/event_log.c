#include "shardd/events/event_log.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/macros.h"

enum {
    MAX_UNSAVED_EVENTS = 10000
};

struct event_job {
    struct job job;
    struct event_log *log;
    struct shard_event event;
};

static enum job_progress write_event(struct job *job, struct database *database, bool writable)
{
    if (!writable) {
        return JOB_MUST_WRITE;
    }

    event_rows_add(database, &CONTAINER_OF(job, struct event_job, job)->event);
    return JOB_FINISHED;
}

static void finish(struct job *job)
{
    const struct event_job *added = CONTAINER_OF(job, struct event_job, job);
    added->log->unsaved--;
    if (added->event.post_by_s != 0) {
        added->log->news_version++;
    }
}

void event_log_add(struct event_log *log, struct shard_event event, json_t *details)
{
    event.time_s = context_wall_s(log->context);
    event_set_details(&event, details);
    if (log->unsaved >= MAX_UNSAVED_EVENTS) {
        static struct log_limit losses;
        log_limited(&losses, LOG_LEVEL_WARNING,
                    "an event is lost: %d already wait for the database", MAX_UNSAVED_EVENTS);
        return;
    }

    struct event_job added = {
        {.run = write_event, .finish = finish, .gives_up_ms = NEVER_MS}, log, event};
    log->unsaved++;
    STORE_SUBMIT_COPY(log->store, &added);
}
