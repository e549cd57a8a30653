#include "shardd/daemon/daemon_loop.h"

#include "base/clock.h"
#include "base/fault.h"
#include "base/log.h"
#include "service/systemd.h"
#include "shardd/admin/command_run.h"
#include "shardd/daemon/admin_server.h"
#include "shardd/runtime/runtime.h"
#include "shardd/shard/lifecycle.h"

enum {
    /* How long an exit waits for a locked database, and for shardctl to take its answer. */
    SAVE_PATIENCE_MS = 20000,
    ANSWER_PATIENCE_MS = 1000,
    /* A few syncs with Redis, for the last results. The outbox keeps any that miss them.
     */
    SHARE_PATIENCE_MS = 600,
    EXIT_CHECK_MS = 10,
};

static struct timeval after_ms(int64_t ms)
{
    return (struct timeval){ms / MS_PER_S, ms % MS_PER_S * 1000};
}

/* Returns whether it is waiting to. */
static bool exit_if_done(struct daemon *daemon, int64_t now_ms)
{
    const struct shard *shard = daemon->shard;
    if (!shard->lifecycle.exits || shard->context.stage != SHARD_STOPPED) {
        return false;
    }
    if (daemon->waiting.exiting_since_ms == 0) {
        daemon->waiting.exiting_since_ms = now_ms;
        systemd_say_stopping();
    }

    int64_t waited_ms = now_ms - daemon->waiting.exiting_since_ms;
    bool has_shared = !cluster_status(shard->cluster).is_sharing || waited_ms >= SHARE_PATIENCE_MS;
    struct error trouble;
    bool is_saving = (shard->rounds.unsaved > 0 && waited_ms < SAVE_PATIENCE_MS) ||
                     (shard->checkpoints.is_writing && waited_ms < JOB_PATIENCE_MS);
    bool waits_to_save = is_saving && store_files_state(shard->store, &trouble) != FILES_DETACHED;
    if (has_shared && !waits_to_save &&
        (!admin_server_is_answering(daemon->admin) || waited_ms >= ANSWER_PATIENCE_MS)) {
        event_base_loopbreak(daemon->loop);
    }
    return true;
}

static void advance(struct daemon *daemon)
{
    int64_t now_ms = clock_now_ms();
    int64_t due_ms = runtime_advance(daemon->shard, now_ms);
    udp_flush(&daemon->port.sender);
    int64_t tidies_ms = heap_advance(&daemon->heap, daemon->shard);
    due_ms = exit_if_done(daemon, now_ms) ? now_ms + EXIT_CHECK_MS : MIN(due_ms, tidies_ms);

    /* A timer that would fire too early is left alone: waking once is cheaper than moving it. */
    if (due_ms < daemon->waiting.timer_ms) {
        struct timeval wait = after_ms(MAX(due_ms - now_ms, 0));
        daemon->waiting.timer_ms = due_ms;
        evtimer_add(daemon->events[ON_TIMER], &wait);
    }
}

static void on_wake(evutil_socket_t fd, short what, void *context)
{
    (void)fd;
    struct daemon *daemon = context;
    if (what & EV_TIMEOUT) {
        daemon->waiting.timer_ms = NEVER_MS;
    }
    advance(daemon);
}

/* Silence has systemd restart the shard. A stuck main loop is silent by itself. */
static void on_watchdog(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    struct daemon *daemon = context;
    advance(daemon);

    const struct room *stuck = rooms_find_stuck(&daemon->shard->rooms);
    fault_set_culprit(stuck != NULL ? stuck->id : 0);
    if (stuck == NULL) {
        systemd_say_alive();
    } else if (!daemon->waiting.is_stuck) {
        log_error("the match in %s is stuck, so the watchdog will restart the shard", stuck->name);
    }
    daemon->waiting.is_stuck = stuck != NULL;
}

/* A refusal is in the log already. */
static void ignore_answer(const struct invocation *invocation, json_t *value)
{
    (void)invocation;
    json_decref(value);
}

static void on_signal(evutil_socket_t number, short what, void *context)
{
    (void)what;
    struct daemon *daemon = context;
    struct error error;
    advance(daemon);

    if (number == SIGUSR2) {
        command_submit(daemon->shard, &(struct asker){ignore_answer, .name = "(SIGUSR2)"},
                       (const char *const[]){"upgrade"}, 1);
    } else if (number != SIGHUP) {
        log_info("shutting down");
        daemon->shard->lifecycle.exits = true;
        lifecycle_stop(daemon->shard);
    } else if (!daemon->controls.reload(&daemon->controls, &error)) {
        log_error("%s", error.text);
    }
    advance(daemon);
}

bool daemon_loop_make_events(struct daemon *daemon, struct error *error)
{
    struct event_config *config = event_config_new();
    event_config_set_flag(config, EVENT_BASE_FLAG_PRECISE_TIMER | EVENT_BASE_FLAG_NOLOCK);
    daemon->loop = event_base_new_with_config(config);
    event_config_free(config);
    if (daemon->loop == NULL) {
        return FAIL(error, "can't start the event loop");
    }

    const struct {
        int fd;
        short what;
        event_callback_fn handle;
    } events[EVENT_COUNT] = {
        [ON_TIMER] = {-1, 0, on_wake},
        [ON_WORK] = {-1, 0, on_wake},
        [ON_WATCHDOG] = {-1, EV_PERSIST, on_watchdog},
        [ON_MAIL] = {daemon->shard->rooms.mail.wake_fd, EV_READ | EV_PERSIST, on_wake},
        [ON_JOB] = {store_finished(daemon->store)->wake_fd, EV_READ | EV_PERSIST, on_wake},
        [ON_TERM] = {SIGTERM, EV_SIGNAL | EV_PERSIST, on_signal},
        [ON_INT] = {SIGINT, EV_SIGNAL | EV_PERSIST, on_signal},
        [ON_HANGUP] = {SIGHUP, EV_SIGNAL | EV_PERSIST, on_signal},
        [ON_UPGRADE] = {SIGUSR2, EV_SIGNAL | EV_PERSIST, on_signal},
    };

    for (int i = 0; i < EVENT_COUNT; i++) {
        daemon->events[i] =
            event_new(daemon->loop, events[i].fd, events[i].what, events[i].handle, daemon);
        if (daemon->events[i] == NULL ||
            (events[i].fd >= 0 && event_add(daemon->events[i], NULL) != 0)) {
            return FAIL(error, "can't start the event loop");
        }
    }

    struct timeval beat = after_ms(systemd_watchdog_ms());
    if (systemd_watchdog_ms() > 0) {
        event_add(daemon->events[ON_WATCHDOG], &beat);
    }
    return true;
}
