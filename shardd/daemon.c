#include "shardd/daemon.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/supervisor.h"
#include "base/text.h"
#include "room/match/match_thread.h"
#include "shardd/admin/http.h"
#include "shardd/admin/server.h"
#include "shardd/cluster/redis.h"
#include "shardd/data_folder.h"
#include "shardd/edition.h"
#include "shardd/handover/handover.h"
#include "shardd/heap.h"
#include "shardd/lifecycle.h"
#include "shardd/port.h"
#include "shardd/room.h"
#include "shardd/store/schema.h"
#include "shardd/upgrade.h"

enum {
    /* How long an exit waits for a locked database, and for shardctl to take its answer. */
    SAVE_PATIENCE_MS = 20000,
    ANSWER_PATIENCE_MS = 1000,
    /* A few rounds of talk with Redis, for the last results. The outbox keeps any that miss them.
     */
    SHARE_PATIENCE_MS = 600,
    EXIT_CHECK_MS = 10,
};

enum daemon_event {
    ON_TIMER,
    ON_WORK,
    ON_WATCHDOG,
    ON_MAIL,
    ON_JOB,
    ON_TERM,
    ON_INT,
    ON_HANGUP,
    ON_UPGRADE,
    EVENT_COUNT
};

/* Owned by the main loop. */
struct daemon {
    struct host host;
    const struct daemon_options *options;
    struct data_folder folder;
    struct catalog *catalog;
    struct store *store;
    struct shard *shard;
    struct port port;
    struct phases phases;
    struct heap heap;
    struct inheritance inheritance;
    struct upgrade upgrade;
    struct admin_server *admin;
    struct http_server *metrics;
    struct redis *redis;

    struct event_base *loop;
    struct event *events[EVENT_COUNT];
    int64_t timer_ms;
    int64_t exiting_since_ms;
    bool is_stuck;
};

static struct daemon *daemon_of(struct host *host)
{
    return CONTAINER_OF(host, struct daemon, host);
}

static struct timeval after_ms(int64_t ms)
{
    return (struct timeval){ms / MS_PER_S, ms % MS_PER_S * 1000};
}

static void *run_match(struct host *host, struct match *match, int number)
{
    return match_thread_start(match, &daemon_of(host)->port.socket, &daemon_of(host)->phases,
                              number);
}

static void join_match(struct host *host, void *runner)
{
    (void)host;
    match_thread_join(runner);
}

static int64_t wall_s(struct host *host)
{
    (void)host;
    return clock_wall_s();
}

static bool begin_listening(struct daemon *daemon, struct error *error)
{
    if (!port_start_reading(&daemon->port, daemon->loop, error)) {
        return false;
    }

    char text[ADDRESS_TEXT_SIZE];
    struct address address = address_of_socket(daemon->port.socket.fd);
    address_format(&address, text);
    daemon->shard->settings.port = address.port;
    log_info("shardd %s is listening on UDP %s, with its data in %s", HULLDOWN_VERSION, text,
             daemon->options->data);
    return true;
}

/* A port in --listen counts only at the start, after which the setting holds it. */
static bool open_port(struct host *host, struct error *error)
{
    struct daemon *daemon = daemon_of(host);
    const char *listen = daemon->options->listen;
    char name[HOST_SIZE] = "";
    int ignored = 0;

    return (listen == NULL || address_split(listen, name, &ignored, error)) &&
           port_bind(&daemon->port, name, daemon->shard->settings.port, error) &&
           begin_listening(daemon, error);
}

static void close_port(struct host *host)
{
    port_close(&daemon_of(host)->port);
    log_info("the game port is closed");
}

static bool serve_metrics(struct host *host, const char *address, struct error *error)
{
    struct daemon *daemon = daemon_of(host);
    struct http_server *fresh = NULL;
    if (!settings_is_off(address) &&
        (fresh = http_server_open(daemon->loop, daemon->shard, address, -1, error)) == NULL) {
        return false;
    }

    http_server_close(daemon->metrics);
    daemon->metrics = fresh;
    return true;
}

static bool reload(struct host *host, struct error *error)
{
    const struct daemon_options *options = daemon_of(host)->options;
    struct shard *shard = daemon_of(host)->shard;
    struct settings settings;
    struct catalog *catalog = settings_load(&settings, &options->settings, error)
                                  ? catalog_load(options->assets, error)
                                  : NULL;

    if (catalog == NULL || (strcmp(settings.metrics_listen, shard->settings.metrics_listen) != 0 &&
                            !serve_metrics(host, settings.metrics_listen, error))) {
        struct error cause = *error;
        catalog_free(catalog);
        return FAIL(error, "%s; the old settings and assets stay", cause.text);
    }

    bool may_move =
        shard->stage == SHARD_STOPPED && !host->port_is_fixed && options->listen == NULL;
    bool has_other_port = !may_move && !host->port_is_fixed && options->listen == NULL &&
                          settings.port != 0 && settings.port != shard->settings.port;
    if (has_other_port || strcmp(settings.redis, shard->settings.redis) != 0 ||
        strcmp(settings.shard_id, shard->settings.shard_id) != 0) {
        log_warning("port, redis and shard_id stay as they are until shardd starts again");
    }
    settings.port = may_move ? settings.port : shard->settings.port;
    TEXT_COPY(settings.redis, shard->settings.redis);
    TEXT_COPY(settings.shard_id, shard->settings.shard_id);
    shard->settings = settings;
    shard_note_settings(shard);
    log_info(edition_publish(shard, catalog) ? "settings and new assets reloaded"
                                             : "settings reloaded; the assets are unchanged");
    return true;
}

static int64_t await_store(struct host *host)
{
    poll(&(struct pollfd){.fd = store_finished(daemon_of(host)->store)->wake_fd, .events = POLLIN},
         1, 1);
    return clock_now_ms();
}

static void upgrade(struct host *host, struct invocation *invocation)
{
    upgrade_begin(&daemon_of(host)->upgrade, invocation);
}

static void bequeath(struct upgrade *ongoing, struct inheritance *inheritance)
{
    struct daemon *daemon = CONTAINER_OF(ongoing, struct daemon, upgrade);
    udp_flush(&daemon->port.sender);
    inheritance->fds[HEIRLOOM_LOCK] = daemon->folder.lock_fd;
    inheritance->fds[HEIRLOOM_PORT] = daemon->port.socket.fd;
    inheritance->fds[HEIRLOOM_ADMIN] = admin_server_fd(daemon->admin);
    inheritance->fds[HEIRLOOM_METRICS] = http_server_fd(daemon->metrics);
    inheritance->port_is_fixed = daemon->host.port_is_fixed;
}

/* Returns whether it is waiting to. */
static bool exit_if_done(struct daemon *daemon, int64_t now_ms)
{
    const struct shard *shard = daemon->shard;
    if (!shard->exits || shard->stage != SHARD_STOPPED) {
        return false;
    }
    if (daemon->exiting_since_ms == 0) {
        daemon->exiting_since_ms = now_ms;
        supervisor_say_stopping();
    }

    int64_t waited_ms = now_ms - daemon->exiting_since_ms;
    bool has_shared = shard->cluster == NULL || shard->cluster->state != CLUSTER_OPEN ||
                      waited_ms >= SHARE_PATIENCE_MS;
    if (has_shared && (shard->unsaved_rounds == 0 || waited_ms >= SAVE_PATIENCE_MS) &&
        (!admin_server_is_answering(daemon->admin) || waited_ms >= ANSWER_PATIENCE_MS)) {
        event_base_loopbreak(daemon->loop);
    }
    return true;
}

static void advance(struct daemon *daemon)
{
    int64_t now_ms = clock_now_ms();
    int64_t due_ms = shard_advance(daemon->shard, now_ms);
    udp_flush(&daemon->port.sender);
    int64_t tidies_ms = heap_advance(&daemon->heap, daemon->shard);
    due_ms = exit_if_done(daemon, now_ms) ? now_ms + EXIT_CHECK_MS : MIN(due_ms, tidies_ms);

    /* A timer that would fire too early is left alone: waking once is cheaper than moving it. */
    if (due_ms < daemon->timer_ms) {
        struct timeval wait = after_ms(MAX(due_ms - now_ms, 0));
        daemon->timer_ms = due_ms;
        evtimer_add(daemon->events[ON_TIMER], &wait);
    }
}

static void on_wake(evutil_socket_t fd, short what, void *context)
{
    (void)fd;
    struct daemon *daemon = context;
    if (what & EV_TIMEOUT) {
        daemon->timer_ms = NEVER_MS;
    }
    advance(daemon);
}

/* Silence has systemd restart the shard. A stuck main loop is silent by itself. */
static void on_watchdog(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    struct daemon *daemon = context;
    advance(daemon);

    const struct room *stuck = shard_find_stuck_room(daemon->shard);
    if (stuck == NULL) {
        supervisor_say_alive();
    } else if (!daemon->is_stuck) {
        log_error("the match in %s is stuck, so the watchdog will restart the shard", stuck->name);
    }
    daemon->is_stuck = stuck != NULL;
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
        daemon->shard->exits = true;
        lifecycle_stop(daemon->shard);
    } else if (!reload(&daemon->host, &error)) {
        log_error("%s", error.text);
    }
    advance(daemon);
}

static bool make_events(struct daemon *daemon, struct error *error)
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
        [ON_MAIL] = {daemon->shard->mail.wake_fd, EV_READ | EV_PERSIST, on_wake},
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

    struct timeval beat = after_ms(supervisor_watchdog_ms());
    if (supervisor_watchdog_ms() > 0) {
        event_add(daemon->events[ON_WATCHDOG], &beat);
    }
    return true;
}

static bool bind_port(struct daemon *daemon, const struct settings *settings, struct error *error)
{
    int fd = daemon->inheritance.fds[HEIRLOOM_PORT];
    if (!daemon->inheritance.is_given && !supervisor_take_socket(SOCK_DGRAM, &fd, error)) {
        return false;
    }
    if (fd < 0) {
        return daemon->inheritance.is_trial ||
               port_bind(&daemon->port, daemon->options->listen, settings->port, error);
    }

    udp_adopt(&daemon->port.socket, fd);
    daemon->port.is_inherited = !daemon->inheritance.is_given || daemon->inheritance.port_is_fixed;
    daemon->host.port_is_fixed = daemon->port.is_inherited;
    return true;
}

static bool open_store(struct daemon *daemon, struct error *error)
{
    struct database database;
    struct path path = path_join(daemon->folder.path.text, "shard.db");
    const struct inheritance *inheritance = &daemon->inheritance;
    bool opened = !inheritance->is_given  ? schema_open(&database, path.text, error)
                  : inheritance->is_trial ? schema_rehearse(&database, path.text, error)
                                          : schema_reopen(&database, path.text, error);
    daemon->store = opened ? store_new(&database, error) : NULL;
    return daemon->store != NULL;
}

/* All that a trial does. */
static bool make_shard(struct daemon *daemon, struct error *error)
{
    const struct daemon_options *options = daemon->options;
    const struct inheritance *inheritance = &daemon->inheritance;
    struct settings settings;
    daemon->catalog = settings_load(&settings, &options->settings, error)
                          ? catalog_load(options->assets, error)
                          : NULL;

    bool has_folder =
        daemon->catalog != NULL &&
        (inheritance->is_given ? data_folder_inherit(&daemon->folder, options->data,
                                                     inheritance->fds[HEIRLOOM_LOCK], error)
                               : data_folder_open(&daemon->folder, options->data, error));
    if (!has_folder || !bind_port(daemon, &settings, error) || !open_store(daemon, error)) {
        return false;
    }

    daemon->shard = shard_new(&daemon->host, &settings, daemon->catalog, daemon->store,
                              &daemon->folder.shard_key, error);
    return daemon->shard != NULL &&
           (!inheritance->is_given ||
            handover_load(daemon->shard, inheritance->state.bytes, inheritance->state.size, error));
}

static bool join_cluster(struct daemon *daemon, struct error *error)
{
    if (settings_is_off(daemon->shard->settings.redis)) {
        return cluster_stay_out(daemon->shard, error);
    }

    struct address listening = address_of_socket(daemon->port.socket.fd);
    daemon->redis =
        redis_open(daemon->loop, daemon->shard, &listening, daemon->events[ON_WORK], error);
    return daemon->redis != NULL &&
           cluster_join(daemon->shard, redis_port_of(daemon->redis), error);
}

static bool start(struct daemon *daemon, struct error *error)
{
    struct shard *shard = daemon->shard;
    const int *fds = daemon->inheritance.fds;
    if (!make_events(daemon, error) || !join_cluster(daemon, error) ||
        !store_start(daemon->store, error)) {
        return false;
    }

    memcpy(shard->gateway_key, daemon->folder.gateway.key.public, KEY_SIZE);
    daemon->port.shard = shard;
    daemon->port.after_reading = daemon->events[ON_WORK];
    daemon->upgrade = (struct upgrade){shard, daemon->loop, daemon->events[ON_WORK],
                                       daemon->options->arguments, bequeath};
    daemon->admin = admin_server_open(daemon->loop, shard, daemon->folder.path.text,
                                      fds[HEIRLOOM_ADMIN], daemon->events[ON_WORK], error);
    if (daemon->admin == NULL) {
        return false;
    }

    if (!settings_is_off(shard->settings.metrics_listen) &&
        (daemon->metrics = http_server_open(daemon->loop, shard, shard->settings.metrics_listen,
                                            fds[HEIRLOOM_METRICS], error)) == NULL) {
        return false;
    }
    return begin_listening(daemon, error);
}

static bool serve(struct daemon *daemon, struct error *error)
{
    if (!start(daemon, error)) {
        handover_abandon(daemon->shard);
        return false;
    }
    if (daemon->inheritance.is_given) {
        handover_thaw(daemon->shard);
        upgrade_complete(&daemon->inheritance);
    }

    supervisor_say_ready();
    event_active(daemon->events[ON_WORK], EV_READ, 0);
    event_base_dispatch(daemon->loop);

    int lost = daemon->shard->unsaved_rounds;
    return lost == 0 ||
           FAIL(error, "%d rounds could not be saved, because the database took no writes", lost);
}

static void stop(struct daemon *daemon)
{
    redis_close(daemon->redis);
    upgrade_cancel(&daemon->upgrade);
    http_server_close(daemon->metrics);
    port_close(&daemon->port);
    if (daemon->admin != NULL) {
        admin_server_close(daemon->admin);
    }
    for (int i = 0; i < EVENT_COUNT; i++) {
        if (daemon->events[i] != NULL) {
            event_free(daemon->events[i]);
        }
    }

    if (daemon->loop != NULL) {
        event_base_free(daemon->loop);
    }
    if (daemon->shard != NULL) {
        shard_free(daemon->shard);
    }
    if (daemon->store != NULL) {
        store_free(daemon->store);
    }
    catalog_free(daemon->catalog);
    free(daemon);
}

bool daemon_run(const struct daemon_options *options, struct error *error)
{
    struct daemon *daemon = memory_new(1, sizeof *daemon);
    daemon->host = (struct host){.sink = &daemon->port.sender.sink,
                                 .run_match = run_match,
                                 .join_match = join_match,
                                 .wall_s = wall_s,
                                 .open_port = open_port,
                                 .close_port = close_port,
                                 .serve_metrics = serve_metrics,
                                 .reload = reload,
                                 .await_store = await_store,
                                 .upgrade = upgrade};
    daemon->options = options;
    daemon->port.socket.fd = -1;
    daemon->timer_ms = NEVER_MS;

    /* A reader that goes away, or a file size limit, is an error to handle and no reason to die. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    /* Each match has a timer. */
    file_raise_limit();

    bool succeeded = inheritance_take(&daemon->inheritance, error) && make_shard(daemon, error);
    inheritance_release(&daemon->inheritance);
    if (succeeded && daemon->inheritance.is_trial) {
        handover_abandon(daemon->shard);
        puts(TRIAL_VERDICT);
    } else if (succeeded) {
        succeeded = serve(daemon, error);
    }

    stop(daemon);
    return succeeded;
}
