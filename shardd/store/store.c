#include "shardd/store/store.h"

#include <limits.h>
#include <poll.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/prctl.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/thread.h"
#include "shardd/store/database_guard.h"

enum {
    STACK_SIZE = 1024 * 1024,
    BUSY_WAIT_MS = 20,
    RETRY_MS = 200,
    SCRUB_RETRY_MS = 2000,
    /* Keeps one transaction short, so that logins don't wait behind a long backlog. */
    MAX_GROUP = 256,
};

struct store {
    struct queue submitted;
    struct queue finished;
    _Atomic bool stalled;
    _Atomic bool stopping;
    _Atomic bool owes_scrub;
    _Atomic bool owes_check;
    _Atomic bool lacks_files;
    _Atomic int unfinished;
    bool has_thread;
    pthread_t thread;

    /* The store thread's alone. */
    struct database database;
    struct database_guard guard;
    struct log_limit failed_reads;
    struct log_limit refused_writes;
    struct queue_item *waiting; /* to write, oldest first */
    struct queue_item **waiting_end;
    int64_t retry_ms;
};

static struct job *job_of(struct queue_item *item)
{
    return CONTAINER_OF(item, struct job, item);
}

/* Anything else is the database's trouble and not the job's, and may pass. SQLITE_ERROR means that
 * the statement doesn't fit the schema, which no waiting will change. */
static bool is_jobs_own_fault(int failure)
{
    int kind = failure & 0xFF;
    return kind == SQLITE_CONSTRAINT || kind == SQLITE_MISMATCH || kind == SQLITE_TOOBIG ||
           kind == SQLITE_RANGE || kind == SQLITE_ERROR || kind == SQLITE_MISUSE;
}

static void hand_back(struct store *store, struct queue_item *item)
{
    queue_push(&store->finished, item);
    store->unfinished--;
}

static void finish_waiting(struct store *store, struct queue_item **link)
{
    struct queue_item *item = *link;
    *link = item->next;
    if (*link == NULL) {
        store->waiting_end = link;
    }
    hand_back(store, item);
}

static void run_reads(struct store *store)
{
    for (struct queue_item *item = queue_take(&store->submitted); item != NULL;) {
        struct job *job = job_of(item);
        item = item->next;

        /* An overwritten file would answer with a mixture of two databases. */
        bool is_readable = store->guard.state != FILES_OVERWRITTEN;
        store->database.failure = is_readable ? SQLITE_OK : SQLITE_CORRUPT;
        enum job_progress progress = job->run(job, &store->database, false);
        job->failed = store->database.failure != SQLITE_OK;

        if (job->failed && is_readable) {
            log_limited(&store->failed_reads, LOG_LEVEL_WARNING, "can't read the database: %s",
                        store->database.error.text);
        }
        if (progress == JOB_MUST_WRITE && !job->failed) {
            job->item.next = NULL;
            *store->waiting_end = &job->item;
            store->waiting_end = &job->item.next;
        } else {
            hand_back(store, &job->item);
        }
    }
}

static void run_write(struct store *store, struct job *job)
{
    struct database *database = &store->database;
    sql_run(database, "SAVEPOINT job", NULL);
    job->run(job, database, true);

    job->failed = is_jobs_own_fault(database->failure);
    if (job->failed) {
        log_limited(&store->refused_writes, LOG_LEVEL_ERROR, "the database refused a write: %s",
                    database->error.text);

        /* If it has taken the whole transaction with it, the others are tried again without it. */
        if (sqlite3_get_autocommit(database->handle) != 0) {
            job->gives_up_ms = INT64_MIN;
        }
        database->failure = SQLITE_OK;
        sql_run(database, "ROLLBACK TO job", NULL);
    }
    sql_run(database, "RELEASE job", NULL);
}

/* A reader with an older snapshot holds this up, and it is then tried again. */
static void scrub_if_owed(struct store *store)
{
    if (store->owes_scrub && !store->lacks_files &&
        sqlite3_wal_checkpoint_v2(store->database.handle, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL,
                                  NULL) == SQLITE_OK) {
        store->owes_scrub = false;
    }
}

static bool check_files(struct store *store)
{
    store->owes_check = false;
    store->lacks_files = !database_guard_check(&store->guard, &store->database);
    return !store->lacks_files;
}

static bool commit_group(struct store *store)
{
    struct database *database = &store->database;
    int count = 0;
    database->failure = SQLITE_OK;
    sql_run(database, "BEGIN IMMEDIATE", NULL);
    for (struct queue_item *item = store->waiting;
         item != NULL && count < MAX_GROUP && database->failure == SQLITE_OK;
         item = item->next, count++) {
        run_write(store, job_of(item));
        store->owes_scrub = store->owes_scrub || job_of(item)->scrubs;
    }
    sql_run(database, "COMMIT", NULL);

    if (database->failure != SQLITE_OK) {
        sqlite3_exec(database->handle, "ROLLBACK", NULL, NULL, NULL);
        return false;
    }
    scrub_if_owed(store);
    for (; count > 0; count--) {
        finish_waiting(store, &store->waiting);
    }
    return true;
}

static void give_up_overdue(struct store *store, int64_t now_ms)
{
    for (struct queue_item **link = &store->waiting; *link != NULL;) {
        if (job_of(*link)->gives_up_ms <= now_ms) {
            job_of(*link)->failed = true;
            finish_waiting(store, link);
        } else {
            link = &(*link)->next;
        }
    }
}

void store_work(struct store *store, int64_t now_ms)
{
    if (store->owes_check) {
        check_files(store);
    }
    run_reads(store);
    if (store->waiting == NULL || now_ms < store->retry_ms) {
        return;
    }
    if (!check_files(store)) {
        store->retry_ms = now_ms + RETRY_MS;
        give_up_overdue(store, now_ms);
        return;
    }

    /* The check afterwards notes what a checkpoint has made of the file. */
    bool committed = commit_group(store);
    check_files(store);
    if (committed && store->stalled) {
        log_info("the database takes writes again");
    } else if (!committed && !store->stalled) {
        log_warning("can't write to the database (%s); play goes on, and results wait",
                    store->database.error.text);
    }

    store->stalled = !committed;
    if (!committed) {
        store->retry_ms = now_ms + RETRY_MS;
        give_up_overdue(store, now_ms);
    }
}

static void *run(void *argument)
{
    struct store *store = argument;
    prctl(PR_SET_NAME, "store");

    for (int64_t scrubs_ms = 0; !store->stopping;) {
        struct pollfd wake = {.fd = store->submitted.wake_fd, .events = POLLIN};
        int idle_ms = store->owes_scrub ? SCRUB_RETRY_MS : -1;
        int timeout_ms = store->waiting != NULL ? clock_timeout_ms(store->retry_ms) : idle_ms;
        if (poll(&wake, 1, store->owes_check ? 0 : timeout_ms) > 0) {
            /* The queue does this only when it holds a job, and a recheck brings none. */
            eventfd_read(wake.fd, &(eventfd_t){0});
        }
        if (store->owes_scrub && clock_now_ms() >= scrubs_ms && check_files(store)) {
            scrub_if_owed(store);
            scrubs_ms = clock_now_ms() + SCRUB_RETRY_MS;
        }
        store_work(store, clock_now_ms());
    }
    return NULL;
}

struct store *store_new(struct database *database, struct error *error)
{
    struct store *store = memory_new(1, sizeof *store);
    store->database = *database;
    store->waiting_end = &store->waiting;
    sqlite3_busy_timeout(database->handle, BUSY_WAIT_MS);
    database_guard_init(&store->guard, &store->database);

    bool ready = queue_init(&store->submitted, INT_MAX, true);
    if (!queue_init(&store->finished, INT_MAX, true) || !ready) {
        error_set(error, "too many open files");
        store_free(store);
        return NULL;
    }
    return store;
}

struct database *store_database(struct store *store)
{
    return &store->database;
}

bool store_start(struct store *store, struct error *error)
{
    store->has_thread = thread_start(&store->thread, STACK_SIZE, run, store);
    return store->has_thread || FAIL(error, "can't start the store thread");
}

/* Nobody is told of these writes, so they may go to a detached database, and from there to its
 * copy.
 */
static void write_last(struct store *store)
{
    check_files(store);
    run_reads(store);
    while (store->guard.state != FILES_OVERWRITTEN && store->waiting != NULL &&
           commit_group(store)) {
    }
    if (store->guard.state == FILES_DETACHED) {
        database_guard_rescue(&store->guard, &store->database);
    }
}

void store_free(struct store *store)
{
    store->stopping = true;
    if (store->has_thread) {
        eventfd_write(store->submitted.wake_fd, 1);
        pthread_join(store->thread, NULL);
    }

    write_last(store);
    give_up_overdue(store, NEVER_MS);
    for (struct queue_item *item = queue_take(&store->finished); item != NULL;) {
        struct job *job = job_of(item);
        item = item->next;
        if (job->abandon != NULL) {
            job->abandon(job);
        }
        free(job);
    }

    sql_close(&store->database);
    queue_destroy(&store->submitted);
    queue_destroy(&store->finished);
    free(store);
}

void store_submit(struct store *store, struct job *job)
{
    store->unfinished++;
    queue_push(&store->submitted, &job->item);
}

void store_submit_copy(struct store *store, const struct job *job, size_t size)
{
    store_submit(store, memcpy(memory_new(1, size), job, size));
}

const struct queue *store_finished(const struct store *store)
{
    return &store->finished;
}

void store_finish_jobs(struct store *store)
{
    for (struct queue_item *item = queue_take(&store->finished); item != NULL;) {
        struct job *job = job_of(item);
        item = item->next;
        if (job->finish != NULL) {
            job->finish(job);
        }
        free(job);
    }
}

bool store_is_stalled(const struct store *store)
{
    return store->stalled || store->lacks_files;
}

void store_recheck_files(struct store *store)
{
    store->owes_check = true;
    eventfd_write(store->submitted.wake_fd, 1);
}

enum files_state store_files_state(struct store *store, struct error *trouble)
{
    return database_guard_state(&store->guard, trouble);
}

bool store_is_idle(const struct store *store)
{
    return store->unfinished == 0 && store->finished.length == 0 && !store->owes_scrub;
}
