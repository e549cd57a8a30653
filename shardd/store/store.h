/* The store thread, which owns the database. Jobs go in, and come back when they are finished.
 *
 * Reads run at once. Writes are committed in groups, and while the database is locked or the disk
 * is full they wait and are tried again, without holding up the reads. */
#pragma once

#include "base/queue.h"
#include "shardd/store/database_files.h"

/* How long a write that someone is waiting for outlasts a locked database. */
enum {
    JOB_PATIENCE_MS = 5000
};

enum job_progress {
    JOB_FINISHED,
    JOB_MUST_WRITE
};

/* The first member of each kind of job. It belongs to the store from submission to its return. */
struct job {
    struct queue_item item;

    /* On the store thread: first without `writable`, and if it must write, again in a transaction.
     * That may be rolled back and run once more, so a run sets all of the job's outputs afresh. */
    enum job_progress (*run)(struct job *job, struct database *database, bool writable);

    /* On the main loop, after any commit. The job is freed afterwards. May be NULL. */
    void (*finish)(struct job *job);

    /* Instead of that, if the store closes first, to free what the job points to. May be NULL. */
    void (*abandon)(struct job *job);

    int64_t gives_up_ms; /* NEVER_MS to wait for as long as it takes */
    bool scrubs;         /* what it deletes must not linger in the write-ahead log */
    bool failed;
};

struct store;

/* Takes over an open database. Until store_start(), the caller runs it with store_work(), and may
 * use the database. */
struct store *store_new(struct database *database, struct error *error);
struct database *store_database(struct store *store);
bool store_start(struct store *store, struct error *error);

/* Tries once more to write what waits. Jobs that are still unfinished are dropped. */
void store_free(struct store *store);

/* Submitters bound their own jobs: one per login or request, and a limit on unsaved rounds. */
void store_submit(struct store *store, struct job *job);

/* Submits a copy of a struct whose first member is its job. */
#define STORE_SUBMIT_COPY(store, whole) store_submit_copy(store, &(whole)->job, sizeof *(whole))
void store_submit_copy(struct store *store, const struct job *job, size_t size);

void store_work(struct store *store, int64_t now_ms);

/* For the main loop: the jobs that have come back, to wait on; and finishing and freeing them. */
const struct queue *store_finished(const struct store *store);
void store_finish_jobs(struct store *store);

/* Whether writes are failing just now. */
bool store_is_stalled(const struct store *store);

/* The store looks at its files before each commit, and after this. While they are detached or
 * overwritten it counts as stalled. */
void store_recheck_files(struct store *store);
enum files_state store_files_state(struct store *store, struct error *trouble);

/* For the main loop: whether it has taken back every job. */
bool store_is_idle(const struct store *store);
