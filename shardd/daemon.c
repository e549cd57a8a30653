#include "shardd/daemon.h"

#include <event2/event.h>
#include <signal.h>
#include <string.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "room/match/match_thread.h"
#include "shardd/admin/server.h"
#include "shardd/data_folder.h"
#include "shardd/store/schema.h"

enum {
    /* Under load, reading the socket on a timer costs far less than waking for each datagram. */
    POLL_EVERY_US = 2000,
    MATCHES_WORTH_POLLING = 12,
    BATCHES_PER_WAKE = 32,
    /* How long a shutdown waits for players to hear it, and for a locked database. */
    GOODBYE_PATIENCE_MS = 1000,
    SAVE_PATIENCE_MS = 20000,
    SHUTDOWN_CHECK_MS = 50,
};

enum daemon_event {
    ON_DATAGRAM,
    ON_POLL,
    ON_TIMER,
    ON_MAIL,
    ON_JOB,
    ON_TERM,
    ON_INT,
    ON_HANGUP,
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
    struct admin_server *admin;

    struct udp_socket socket;
    struct udp_receiver receiver;
    struct udp_sender sender;
    bool polling;

    struct event_base *loop;
    struct event *events[EVENT_COUNT];
    int64_t timer_ms;
    int64_t shutdown_began_ms;
};

static void *run_match(struct host *host, struct match *match, int number)
{
    return match_thread_start(match, &CONTAINER_OF(host, struct daemon, host)->socket, number);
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

static bool may_exit(const struct daemon *daemon, int64_t now_ms)
{
    const struct shard *shard = daemon->shard;
    int64_t waited_ms = now_ms - daemon->shutdown_began_ms;
    return shard_is_quiet(shard) ||
           (shard->room_count == 0 &&
            waited_ms >= (shard->unsaved_rounds > 0 ? SAVE_PATIENCE_MS : GOODBYE_PATIENCE_MS));
}

static void advance(struct daemon *daemon)
{
    int64_t now_ms = clock_now_ms();
    int64_t due_ms = shard_advance(daemon->shard, now_ms);
    udp_flush(&daemon->sender);

    if (daemon->shard->shutting_down) {
        due_ms = MIN(due_ms, now_ms + SHUTDOWN_CHECK_MS);
        if (may_exit(daemon, now_ms)) {
            event_base_loopbreak(daemon->loop);
        }
    }

    /* A timer that would fire too early is left alone: waking once is cheaper than moving it. */
    if (due_ms < daemon->timer_ms) {
        int64_t wait_ms = MAX(due_ms - now_ms, 0);
        daemon->timer_ms = due_ms;
        evtimer_add(daemon->events[ON_TIMER],
                    &((struct timeval){wait_ms / MS_PER_S, wait_ms % MS_PER_S * 1000}));
    }
}

static void set_polling(struct daemon *daemon, bool polling)
{
    if (polling != daemon->polling) {
        daemon->polling = polling;
        event_del(daemon->events[polling ? ON_DATAGRAM : ON_POLL]);
        event_add(daemon->events[polling ? ON_POLL : ON_DATAGRAM],
                  polling ? &(struct timeval){0, POLL_EVERY_US} : NULL);
    }
}

static void on_datagrams(evutil_socket_t fd, short what, void *context)
{
    (void)fd;
    (void)what;
    struct daemon *daemon = context;
    int total = 0;
    for (int batch = 0, count = UDP_RECEIVE_BATCH;
         batch < BATCHES_PER_WAKE && count == UDP_RECEIVE_BATCH; batch++) {
        count = udp_receive(&daemon->socket, &daemon->receiver, clock_now_ms());
        for (int i = 0; i < count; i++) {
            shard_receive(daemon->shard, &daemon->receiver.datagrams[i]);
        }
        total += count;
    }

    /* A flood keeps the socket's own event, which doesn't pause between batches. */
    bool loaded = daemon->shard->match_count >= MATCHES_WORTH_POLLING || total > 1;
    set_polling(daemon, loaded && total < BATCHES_PER_WAKE * UDP_RECEIVE_BATCH);
    advance(daemon);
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

static void reload(struct daemon *daemon)
{
    struct error error;
    struct settings *settings = &daemon->shard->settings;
    int32_t port = settings->port;
    if (!settings_load(settings, &daemon->options->settings, &error)) {
        log_error("%s; the old settings stay", error.text);
        return;
    }

    settings->port = port;
    log_info("settings reloaded");
}

static void on_signal(evutil_socket_t number, short what, void *context)
{
    (void)what;
    struct daemon *daemon = context;
    if (number == SIGHUP) {
        reload(daemon);
    } else if (!daemon->shard->shutting_down) {
        log_info("shutting down");
        daemon->shutdown_began_ms = clock_now_ms();
        shard_begin_shutdown(daemon->shard);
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
        [ON_DATAGRAM] = {daemon->socket.fd, EV_READ | EV_PERSIST, on_datagrams},
        [ON_POLL] = {-1, EV_PERSIST, on_datagrams},
        [ON_TIMER] = {-1, 0, on_wake},
        [ON_MAIL] = {daemon->shard->mail.wake_fd, EV_READ | EV_PERSIST, on_wake},
        [ON_JOB] = {store_finished(daemon->store)->wake_fd, EV_READ | EV_PERSIST, on_wake},
        [ON_TERM] = {SIGTERM, EV_SIGNAL | EV_PERSIST, on_signal},
        [ON_INT] = {SIGINT, EV_SIGNAL | EV_PERSIST, on_signal},
        [ON_HANGUP] = {SIGHUP, EV_SIGNAL | EV_PERSIST, on_signal},
    };
    for (int i = 0; i < EVENT_COUNT; i++) {
        daemon->events[i] =
            event_new(daemon->loop, events[i].fd, events[i].what, events[i].handle, daemon);
        if (daemon->events[i] == NULL ||
            (events[i].fd >= 0 && event_add(daemon->events[i], NULL) != 0)) {
            return FAIL(error, "can't start the event loop");
        }
    }
    return true;
}

static bool open_socket(struct daemon *daemon, struct settings *settings, struct error *error)
{
    const char *listen = daemon->options->listen;
    struct address_list addresses;
    if (!address_resolve(&addresses, listen != NULL ? listen : "", settings->port, error) ||
        !udp_listen(&daemon->socket, &addresses.addresses[0], error)) {
        return false;
    }

    settings->port = address_of_socket(daemon->socket.fd).port;
    udp_sender_init(&daemon->sender, &daemon->socket);
    return true;
}

static bool open_store(struct daemon *daemon, struct error *error)
{
    struct database database;
    struct path path = path_join(daemon->folder.path.text, "shard.db");
    daemon->store = schema_open(&database, path.text, error) ? store_new(&database, error) : NULL;
    return daemon->store != NULL && store_start(daemon->store, error);
}

static bool start(struct daemon *daemon, struct error *error)
{
    const struct daemon_options *options = daemon->options;
    struct settings settings;
    daemon->catalog = settings_load(&settings, &options->settings, error)
                          ? catalog_load(options->assets, error)
                          : NULL;
    if (daemon->catalog == NULL || !data_folder_open(&daemon->folder, options->data, error) ||
        !open_socket(daemon, &settings, error) || !open_store(daemon, error)) {
        return false;
    }

    daemon->shard = shard_new(&daemon->host, &settings, daemon->catalog, daemon->store,
                              &daemon->folder.shard_key, error);
    if (daemon->shard == NULL || !make_events(daemon, error)) {
        return false;
    }

    memcpy(daemon->shard->gateway_key, daemon->folder.gateway.key.public, KEY_SIZE);
    daemon->admin = admin_server_open(daemon->loop, daemon->shard, daemon->folder.path.text,
                                      daemon->events[ON_TIMER], error);
    return daemon->admin != NULL;
}

static void stop(struct daemon *daemon)
{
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
    udp_close(&daemon->socket);
    catalog_free(daemon->catalog);
    free(daemon);
}

bool daemon_run(const struct daemon_options *options, struct error *error)
{
    struct daemon *daemon = memory_new(1, sizeof *daemon);
    daemon->host = (struct host){&daemon->sender.sink, run_match, join_match, wall_s};
    daemon->options = options;
    daemon->socket.fd = -1;
    daemon->timer_ms = NEVER_MS;

    /* A reader that goes away, or a file size limit, is an error to handle and no reason to die. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    bool succeeded = start(daemon, error);
    if (succeeded) {
        char text[ADDRESS_TEXT_SIZE];
        struct address address = address_of_socket(daemon->socket.fd);
        address_format(&address, text);
        log_info("shardd %s is listening on UDP %s, with its data in %s", HULLDOWN_VERSION, text,
                 options->data);
        event_base_dispatch(daemon->loop);

        int lost = daemon->shard->unsaved_rounds;
        succeeded =
            lost == 0 ||
            FAIL(error, "%d rounds could not be saved, because the database took no writes", lost);
    }
    stop(daemon);
    return succeeded;
}
