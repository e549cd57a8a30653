/* Accepts connections, keeps their number within the limits, and forks for each. It never reads a
 * byte from a client itself. */
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>

#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/supervisor.h"
#include "tui-client/ssh/gateway.h"

enum {
    SOURCE_SIGNALS,
    SOURCE_PORT,
    FIRST_VISITOR,
    REST_MS = 100
};

struct visitor {
    pid_t pid;
    uint8_t origin[IP_SIZE];
    bool logged_in;
};

/* The two arrays share their indexes, from FIRST_VISITOR up to `count`. */
struct listener {
    const struct gateway *gateway;
    struct pollfd *sources;
    struct visitor *visitors;
    int count;
};

static bool has_room(const struct listener *listener, const uint8_t origin[IP_SIZE], bool logged_in)
{
    const struct gateway_options *options = listener->gateway->options;
    int in_all = 0;
    int from_there = 0;
    for (const struct visitor *visitor = listener->visitors + FIRST_VISITOR;
         visitor < listener->visitors + listener->count; visitor++) {
        in_all += visitor->logged_in == logged_in;
        from_there +=
            visitor->logged_in == logged_in && memcmp(visitor->origin, origin, IP_SIZE) == 0;
    }
    return in_all < (logged_in ? options->max_players : options->max_logins) &&
           (options->max_per_address == 0 || from_there < options->max_per_address);
}

static _Noreturn void become_visit(const struct listener *listener, int socket,
                                   const struct address *peer, const int link[2])
{

    close(link[0]);
    for (int i = 0; i < listener->count; i++) {
        close(listener->sources[i].fd);
    }

    visit_run(listener->gateway, socket, peer, link[1]);
    _exit(EXIT_SUCCESS);
}

static bool start_visit(struct listener *listener, int socket, const struct address *peer)
{
    struct visitor visitor = {0};
    int link[2];
    address_origin(peer, visitor.origin);
    if (!has_room(listener, visitor.origin, false) ||
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, link) != 0) {
        return false;
    }

    visitor.pid = fork();
    if (visitor.pid == 0) {
        become_visit(listener, socket, peer, link);
    }
    close(link[1]);
    if (visitor.pid < 0) {
        log_warning("can't fork: %s", strerror(errno));
        close(link[0]);
        return false;
    }

    listener->sources[listener->count] = (struct pollfd){.fd = link[0], .events = POLLIN};
    listener->visitors[listener->count++] = visitor;
    return true;
}

static void accept_visitor(struct listener *listener)
{
    /* SSH allows lines before its greeting, and OpenSSH shows this one as the reason. */
    static const char busy[] =
        "Not allowed at this time: too many connections are logging in. Try again shortly.\r\n";

    struct sockaddr_storage from;
    socklen_t size = sizeof from;
    int socket =
        accept4(listener->gateway->listen_fd, (struct sockaddr *)&from, &size, SOCK_CLOEXEC);
    if (socket < 0) {
        if (errno == EMFILE || errno == ENFILE) {
            clock_sleep_until_ns(clock_now_ns() + (int64_t)REST_MS * NS_PER_MS);
        }
        return;
    }

    struct address peer = address_from_socket((struct sockaddr *)&from);
    if (!start_visit(listener, socket, &peer)) {
        send(socket, busy, sizeof busy - 1, MSG_DONTWAIT | MSG_NOSIGNAL);
    }
    close(socket);
}

static void hear_visitor(struct listener *listener, int index)
{
    struct visitor *visitor = &listener->visitors[index];
    int fd = listener->sources[index].fd;
    uint8_t byte;
    if (recv(fd, &byte, 1, MSG_DONTWAIT) == 1) {
        byte = visitor->logged_in || has_room(listener, visitor->origin, true);
        visitor->logged_in = byte;
        send(fd, &byte, 1, MSG_DONTWAIT | MSG_NOSIGNAL);
        return;
    }

    /* It closes its end only by exiting, and the kill makes sure of that. */
    kill(visitor->pid, SIGKILL);
    waitpid(visitor->pid, NULL, 0);
    close(fd);
    listener->count--;
    listener->sources[index] = listener->sources[listener->count];
    listener->visitors[index] = listener->visitors[listener->count];
}

/* A visit needs the listener only to log in, so players can outlast a restart of it. */
static void part(const struct listener *listener)
{
    struct signalfd_siginfo caught = {0};
    bool ends_all = read(listener->sources[SOURCE_SIGNALS].fd, &caught, sizeof caught) > 0 &&
                    caught.ssi_signo == SIGINT;
    log_info(ends_all ? "shutting down" : "shutting down; players stay connected until they leave");

    for (const struct visitor *visitor = listener->visitors + FIRST_VISITOR;
         visitor < listener->visitors + listener->count; visitor++) {
        if (ends_all || !visitor->logged_in) {
            kill(visitor->pid, SIGTERM);
        }
    }
    while (ends_all && wait(NULL) > 0) {
    }
}

void listener_run(const struct gateway *gateway)
{
    size_t capacity = FIRST_VISITOR + (size_t)gateway->options->max_players +
                      (size_t)gateway->options->max_logins;
    struct listener listener = {gateway, memory_new(capacity, sizeof(struct pollfd)),
                                memory_new(capacity, sizeof(struct visitor)), FIRST_VISITOR};

    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGTERM);
    sigaddset(&stops, SIGINT);
    sigprocmask(SIG_BLOCK, &stops, NULL);
    signal(SIGPIPE, SIG_IGN);
    listener.sources[SOURCE_SIGNALS] =
        (struct pollfd){.fd = signalfd(-1, &stops, SFD_CLOEXEC), .events = POLLIN};
    listener.sources[SOURCE_PORT] = (struct pollfd){.fd = gateway->listen_fd, .events = POLLIN};

    char text[ADDRESS_TEXT_SIZE];
    struct address address = address_of_socket(gateway->listen_fd);
    address_format(&address, text);
    log_info("hulldown-sshd %s is listening on TCP %s, for the shard at %s", HULLDOWN_VERSION, text,
             gateway->options->server);

    supervisor_say_ready();

    int watchdog_ms = supervisor_watchdog_ms();
    while (listener.sources[SOURCE_SIGNALS].revents == 0) {
        if (watchdog_ms > 0) {
            supervisor_say_alive();
        }
        if (poll(listener.sources, (nfds_t)listener.count, watchdog_ms) <= 0) {
            continue;
        }
        for (int i = listener.count - 1; i >= FIRST_VISITOR; i--) {
            if (listener.sources[i].revents != 0) {
                hear_visitor(&listener, i);
            }
        }
        if (listener.sources[SOURCE_PORT].revents != 0) {
            accept_visitor(&listener);
        }
    }

    part(&listener);
    free(listener.sources);
    free(listener.visitors);
}
