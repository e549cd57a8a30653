#include "gateway/worker/worker.h"

#include <signal.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "gateway/hosting/inquiry.h"
#include "gateway/worker/control.h"
#include "gateway/worker/sandbox.h"

enum {
    SHARD_PATIENCE_MS = 500
};

struct served {
    LIST_ENTRY(served) link;
    struct worker *worker;
    uint64_t number;
    struct index_entry entry;
    struct ssh_peer *peer;
    bool is_admitted;
};

struct worker {
    struct hosting *hosting;
    struct ssh_service service;
    struct control control;
    LIST_HEAD(, served) connections;
    struct index by_number;
    struct event *on_signal;

    struct inquiry assets;
    struct task assets_task;
    int64_t began_ms;
};

static void report(struct served *served, enum control_kind kind)
{
    control_send(&served->worker->control,
                 &(struct control_message){.kind = kind, .connection = served->number});
}

static void ask_for_room(void *served)
{
    report(served, CONTROL_LOGGED_IN);
}

static void note_gone(void *owner)
{
    struct served *served = owner;
    report(served, CONTROL_CLOSED);
    index_remove(&served->worker->by_number, &served->entry);
    LIST_REMOVE(served, link);
    free(served);
}

static void serve(struct worker *worker, const struct control_message *message, int fd)
{
    struct served *served = memory_new(1, sizeof *served);
    served->worker = worker;
    served->number = message->connection;
    LIST_INSERT_HEAD(&worker->connections, served, link);
    index_add(&worker->by_number, &served->entry, &served->number, sizeof served->number, served);

    if (fd < 0) {
        static struct log_limit complaints;
        log_limited(&complaints, LOG_LEVEL_WARNING,
                    "a worker is out of descriptors, so newcomers are turned away");
        note_gone(served);
        return;
    }
    served->peer = ssh_peer_start(&worker->service, fd, &message->arrival, served);
}

static void take_message(struct control *control, const struct control_message *message, int fd)
{
    struct worker *worker = CONTAINER_OF(control, struct worker, control);
    struct served *served =
        index_find(&worker->by_number, &message->connection, sizeof message->connection);

    if (message->kind == CONTROL_CONNECTION) {
        serve(worker, message, fd);
    } else if (message->kind == CONTROL_PING) {
        control_send(control, &(struct control_message){.kind = CONTROL_PONG,
                                                        .figures = worker->hosting->figures});
    } else if (served != NULL) {
        served->is_admitted = message->kind == CONTROL_ADMIT;
        ssh_peer_admit(served->peer, served->is_admitted);
    }
}

static void interrupt(struct worker *worker, bool players_too)
{
    struct served *served;
    LIST_FOREACH (served, &worker->connections, link) {
        if (players_too || !served->is_admitted) {
            ssh_peer_interrupt(served->peer);
        }
    }
}

/* Nobody can be admitted without the supervisor, and nobody who has been needs it. */
static void note_supervisor_gone(struct control *control)
{
    interrupt(CONTAINER_OF(control, struct worker, control), false);
}

static void on_signal(evutil_socket_t fd, short what, void *context)
{
    (void)what;
    struct worker *worker = context;
    struct signalfd_siginfo caught;
    if (read(fd, &caught, sizeof caught) > 0) {
        control_close(&worker->control);
        interrupt(worker, true);
    }
}

/* If the shard can't be reached now, the first player who needs the assets fetches them. */
static void follow_assets(struct task *task, int64_t now_ms)
{
    struct worker *worker = CONTAINER_OF(task, struct worker, assets_task);
    const struct inquiry *assets = &worker->assets;
    bool is_patient = now_ms < worker->began_ms + SHARD_PATIENCE_MS;
    if (inquiry_is_waiting(assets) && (is_patient || assets->client->dial.was_answered)) {
        schedule_at(task, is_patient ? worker->began_ms + SHARD_PATIENCE_MS : NEVER_MS);
        return;
    }

    inquiry_close(&worker->assets);
    schedule_remove(task);
    control_send(&worker->control, &(struct control_message){.kind = CONTROL_READY});
}

static void begin(struct worker *worker, const struct gateway *gateway, int control_fd)
{
    struct hosting *hosting = worker->hosting;
    worker->service = (struct ssh_service){
        .hosting = hosting,
        .bind = gateway->bind,
        .login_seconds = gateway->options->login_seconds,
        .silence_seconds = gateway->options->silence_seconds,
        .ask_for_room = ask_for_room,
        .note_gone = note_gone,
    };
    worker->control = (struct control){.take = take_message, .note_end = note_supervisor_gone};
    control_open(&worker->control, hosting->loop, control_fd);

    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGTERM);
    sigaddset(&stops, SIGINT);
    worker->on_signal = event_new(hosting->loop, signalfd(-1, &stops, SFD_NONBLOCK),
                                  EV_READ | EV_PERSIST, on_signal, worker);
    event_add(worker->on_signal, NULL);

    worker->began_ms = clock_now_ms();
    schedule_add(&hosting->schedule, &worker->assets_task, follow_assets);
    inquiry_open_for_assets(&worker->assets, hosting, &worker->assets_task);
}

static void end(struct worker *worker)
{
    inquiry_close(&worker->assets);
    control_close(&worker->control);
    event_free(worker->on_signal);
    hosting_close(worker->hosting);
}

static void serve_until_done(struct worker *worker)
{
    while (control_is_open(&worker->control) || !LIST_EMPTY(&worker->connections)) {
        hosting_turn(worker->hosting);

        /* The supervisor then starts a whole one, and this one sees its players out. */
        if (!hosting_can_look_up(worker->hosting) && control_is_open(&worker->control)) {
            control_close(&worker->control);
            interrupt(worker, false);
        }
    }
}

int worker_run(struct gateway *gateway, int control_fd)
{
    struct client_config login = gateway->login;
    login.library = &gateway->library;

    struct error error;
    struct worker worker = {.hosting = hosting_open(&login, &error)};
    if (worker.hosting == NULL) {
        log_error("%s", error.text);
        return EXIT_FAILURE;
    }

    begin(&worker, gateway, control_fd);
    bool is_filtered = sandbox_enter(&error);
    if (is_filtered) {
        serve_until_done(&worker);
    } else {
        log_error("%s", error.text);
    }
    end(&worker);
    return is_filtered ? EXIT_SUCCESS : EXIT_FAILURE;
}
