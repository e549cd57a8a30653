#include "gateway/supervisor/pool.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/process/child.h"
#include "gateway/worker/worker.h"

enum {
    /* There is a ping a second. A sound worker answers within a few milliseconds. */
    STUCK_AFTER_PINGS = 10,
    START_PATIENCE_MS = 10000,
    END_PATIENCE_MS = 10000,
    END_CHECK_MS = 10,
};

static int place_of(const struct pool_worker *worker)
{
    return (int)(worker - worker->pool->workers);
}

static void add_totals(struct hosting_figures *sum, const struct hosting_figures *figures)
{
    sum->frames += figures->frames;
    sum->frames_skipped += figures->frames_skipped;
    sum->bytes_sent += figures->bytes_sent;
}

static void take_message(struct control *control, const struct control_message *message, int fd)
{
    struct pool_worker *worker = CONTAINER_OF(control, struct pool_worker, control);
    struct admission *admission = worker->pool->admission;
    if (fd >= 0) {
        close(fd);
    }

    if (message->kind == CONTROL_LOGGED_IN) {
        bool has_room = admission_log_in(admission, place_of(worker), message->connection);
        control_send(control,
                     &(struct control_message){.kind = has_room ? CONTROL_ADMIT : CONTROL_REFUSE,
                                               .connection = message->connection});
    } else if (message->kind == CONTROL_CLOSED) {
        admission_remove(admission, place_of(worker), message->connection);
    } else if (message->kind == CONTROL_READY) {
        worker->is_ready = true;
    } else if (message->kind == CONTROL_PONG) {
        worker->unanswered_pings = 0;
        worker->figures = message->figures;
    }
}

/* Its place is filled within a second, which also spaces the tries if it keeps failing. */
static void note_end(struct control *control)
{
    struct pool_worker *worker = CONTAINER_OF(control, struct pool_worker, control);
    struct pool *pool = worker->pool;
    admission_remove_worker(pool->admission, place_of(worker));
    add_totals(&pool->of_the_lost, &worker->figures);
    worker->figures = (struct hosting_figures){0};
    pool->losses++;
}

static void ping(struct pool_worker *worker)
{
    worker->unanswered_pings++;
    control_send(&worker->control, &(struct control_message){.kind = CONTROL_PING});
}

static bool start_worker(struct pool *pool, struct pool_worker *worker, struct error *error)
{
    int fd;
    pid_t pid = child_fork("sshd-worker", &fd, error);
    if (pid == 0) {
        exit(worker_run(pool->gateway, fd));
    }
    if (pid < 0) {
        return false;
    }

    *worker = (struct pool_worker){
        .pool = pool, .pid = pid, .control = {.take = take_message, .note_end = note_end}};
    control_open(&worker->control, pool->loop, fd);
    return true;
}

static void check_worker(struct pool *pool, struct pool_worker *worker)
{
    static struct log_limit complaints;
    struct error error;
    if (!control_is_open(&worker->control)) {
        if (!start_worker(pool, worker, &error)) {
            log_limited(&complaints, LOG_LEVEL_WARNING, "%s", error.text);
        }
    } else if (worker->unanswered_pings < STUCK_AFTER_PINGS) {
        ping(worker);
    } else if (worker->pid != 0) {
        log_error("worker %d is stuck, so it is killed", (int)worker->pid);
        kill(worker->pid, SIGKILL);
    }
}

static void on_second(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    struct pool *pool = context;
    for (int i = 0; i < pool->size; i++) {
        check_worker(pool, &pool->workers[i]);
    }
}

static bool all_are_ready(const struct pool *pool)
{
    bool all = true;
    for (int i = 0; i < pool->size; i++) {
        all = all && pool->workers[i].is_ready;
    }
    return all;
}

bool pool_open(struct pool *pool, struct gateway *gateway, struct event_base *loop,
               struct admission *admission, struct error *error)
{
    int size = gateway->options->workers;
    *pool = (struct pool){.gateway = gateway,
                          .loop = loop,
                          .admission = admission,
                          .workers = memory_new((size_t)size, sizeof *pool->workers),
                          .size = size,
                          .on_second = event_new(loop, -1, EV_PERSIST, on_second, pool)};
    for (int i = 0; i < size; i++) {
        if (!start_worker(pool, &pool->workers[i], error)) {
            return false;
        }
    }

    event_add(pool->on_second, &(struct timeval){.tv_sec = 1});
    for (int64_t deadline_ms = clock_now_ms() + START_PATIENCE_MS;
         !all_are_ready(pool) && pool->losses == 0 && clock_now_ms() < deadline_ms;) {
        event_base_loop(loop, EVLOOP_ONCE);
    }
    return pool->losses == 0 || FAIL(error, "a worker can't start");
}

static void await_end(pid_t pid, int64_t deadline_ms)
{
    while (waitpid(pid, NULL, WNOHANG) == 0) {
        if (clock_now_ms() >= deadline_ms) {
            kill(pid, SIGKILL);
        }
        clock_sleep_until_ns(clock_now_ns() + (int64_t)END_CHECK_MS * NS_PER_MS);
    }
}

void pool_close(struct pool *pool, bool ends_games)
{
    for (struct pool_worker *worker = pool->workers; worker < pool->workers + pool->size;
         worker++) {
        control_close(&worker->control);
        if (ends_games && worker->pid != 0) {
            kill(worker->pid, SIGTERM);
        }
    }

    int64_t deadline_ms = clock_now_ms() + END_PATIENCE_MS;
    for (int i = 0; ends_games && i < pool->size; i++) {
        if (pool->workers[i].pid != 0) {
            await_end(pool->workers[i].pid, deadline_ms);
        }
    }

    event_free(pool->on_second);
    free(pool->workers);
}

/* One that isn't ready, or is late with a pong, is chosen only if all are so. */
static int burden_of(const struct pool_worker *worker)
{
    const struct admission *admission = worker->pool->admission;
    int late = !worker->is_ready || worker->unanswered_pings > 1 ? admission->count + 1 : 0;
    return admission->counts_by_worker[place_of(worker)] + late;
}

bool pool_serve(struct pool *pool, int fd, const struct arrival *arrival)
{
    struct pool_worker *chosen = NULL;
    for (struct pool_worker *worker = pool->workers; worker < pool->workers + pool->size;
         worker++) {
        if (control_is_open(&worker->control) &&
            (chosen == NULL || burden_of(worker) < burden_of(chosen))) {
            chosen = worker;
        }
    }
    if (chosen == NULL) {
        return false;
    }

    uint64_t number = admission_add(pool->admission, &arrival->from, place_of(chosen));
    struct control_message message = {CONTROL_CONNECTION, number, *arrival};
    bool is_passed = control_pass(&chosen->control, &message, fd);
    if (!is_passed) {
        admission_remove(pool->admission, place_of(chosen), number);
    }
    return is_passed;
}

void pool_reap(struct pool *pool)
{
    int status;
    for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG)) > 0;) {
        for (int i = 0; i < pool->size; i++) {
            if (pool->workers[i].pid == pid) {
                pool->workers[i].pid = 0;
            }
        }
        if (WIFSIGNALED(status)) {
            log_error("worker %d has died (%s); its players' seats are held, and another starts",
                      (int)pid, strsignal(WTERMSIG(status)));
        }
    }
}

int pool_count_running(const struct pool *pool)
{
    int count = 0;
    for (int i = 0; i < pool->size; i++) {
        if (control_is_open(&pool->workers[i].control)) {
            count++;
        }
    }
    return count;
}

struct hosting_figures pool_figures(const struct pool *pool)
{
    struct hosting_figures sum = pool->of_the_lost;
    for (int i = 0; i < pool->size; i++) {
        const struct hosting_figures *figures = &pool->workers[i].figures;
        add_totals(&sum, figures);
        sum.games += figures->games;
        sum.thin_games += figures->thin_games;
    }
    return sum;
}
