#include "gateway/supervisor/supervisor.h"

#include <signal.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "gateway/supervisor/gateway_metrics.h"
#include "gateway/supervisor/listener.h"
#include "service/systemd.h"

struct supervisor {
    struct event_base *loop;
    struct admission admission;
    struct pool pool;
    bool ends_games;
};

/* They are read from a descriptor. libevent's handlers would be inherited by the workers. */
static int catch_signals(void)
{
    sigset_t caught;
    sigemptyset(&caught);
    sigaddset(&caught, SIGTERM);
    sigaddset(&caught, SIGINT);
    sigaddset(&caught, SIGCHLD);
    sigprocmask(SIG_BLOCK, &caught, NULL);
    signal(SIGPIPE, SIG_IGN);
    return signalfd(-1, &caught, SFD_CLOEXEC | SFD_NONBLOCK);
}

static void on_signal(evutil_socket_t fd, short what, void *context)
{
    (void)what;
    struct supervisor *supervisor = context;
    struct signalfd_siginfo caught;
    if (read(fd, &caught, sizeof caught) != sizeof caught) {
        return;
    }
    if (caught.ssi_signo == SIGCHLD) {
        pool_reap(&supervisor->pool);
        return;
    }

    supervisor->ends_games = caught.ssi_signo == SIGINT;
    log_info(supervisor->ends_games ? "shutting down"
                                    : "shutting down; players stay connected until they leave");
    event_base_loopbreak(supervisor->loop);
}

static void announce(const struct gateway *gateway)
{
    char text[ADDRESS_TEXT_SIZE];
    struct address address = address_of_socket(gateway->listen_fd);
    address_format(&address, text);
    log_info("hulldown-sshd %s is listening on TCP %s, for the shard at %s", HULLDOWN_VERSION, text,
             gateway->options->server);
    systemd_say_ready();
}

static bool serve(struct supervisor *supervisor, struct gateway *gateway, int signals,
                  struct error *error)
{
    struct event_base *loop = supervisor->loop;
    struct metrics_source source = gateway_metrics_source(&supervisor->pool);
    struct metrics_server *metrics = NULL;
    if (gateway->metrics_fd >= 0) {
        metrics = metrics_server_open(loop, &source, gateway->options->metrics_listen,
                                      gateway->metrics_fd, error);
        if (metrics == NULL) {
            return false;
        }
    }

    struct listener listener;
    struct event *signalled = event_new(loop, signals, EV_READ | EV_PERSIST, on_signal, supervisor);
    struct event *watchdog = systemd_keep_saying_alive(loop);
    listener_open(&listener, &supervisor->pool, gateway->listen_fd);
    event_add(signalled, NULL);

    announce(gateway);
    event_base_dispatch(loop);

    event_free(watchdog);
    event_free(signalled);
    listener_close(&listener);
    metrics_server_close(metrics);
    return true;
}

bool supervisor_run(struct gateway *gateway, struct error *error)
{
    struct supervisor supervisor = {.loop = event_base_new()};
    if (supervisor.loop == NULL) {
        return FAIL(error, "can't start the event loop");
    }

    int signals = catch_signals();
    admission_init(&supervisor.admission, gateway->options);
    bool has_served =
        pool_open(&supervisor.pool, gateway, supervisor.loop, &supervisor.admission, error) &&
        serve(&supervisor, gateway, signals, error);

    pool_close(&supervisor.pool, supervisor.ends_games);
    admission_destroy(&supervisor.admission);
    event_base_free(supervisor.loop);
    close(signals);
    return has_served;
}
