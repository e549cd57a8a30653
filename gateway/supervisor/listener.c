#include "gateway/supervisor/listener.h"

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
#include "gateway/worker/gateway.h"
#include "gateway/ssh/ssh_peer.h"
#include "gateway/supervisor/throttle.h"
#include "service/systemd.h"

enum {
    SOURCE_SIGNALS,
    SOURCE_PORT,
    FIRST_CHILD,
    REST_MS = 100,
    WARN_EVERY_MS = 60000,
    LEAST_CONNECTION_BURST = 128,
    CONNECTION_INTERVAL_MS = 200
};

struct child {
    pid_t pid;
    uint8_t origin[IP_SIZE];
    bool logged_in;
};

/* The two arrays share their indexes, from FIRST_CHILD up to `count`. */
struct listener {
    const struct gateway *gateway;
    struct pollfd *sources;
    struct child *children;
    int count;

    struct throttle *throttle; /* NULL if addresses have no limits */
    int64_t accepts_from_ms;
    int64_t warns_from_ms;
};

/* SSH allows lines before its greeting, and OpenSSH shows one that begins so as the reason. */
#define REFUSAL_LINE(reason) "Not allowed at this time: " reason ". Try again shortly.\r\n"

/* For when the host has run out of descriptors, processes or memory. The port stays readable, so it
 * is left alone for a moment, and whoever connects meanwhile waits in its backlog. */
static void rest(struct listener *listener, const char *failed_action)
{
    int failure = errno;
    int64_t now_ms = clock_now_ms();
    listener->accepts_from_ms = now_ms + REST_MS;
    if (now_ms >= listener->warns_from_ms) {
        listener->warns_from_ms = now_ms + WARN_EVERY_MS;
        log_warning("can't %s: %s; nobody new gets in until that passes", failed_action,
                    strerror(failure));
    }
}

static bool has_room(const struct listener *listener, const uint8_t origin[IP_SIZE], bool logged_in)
{
    const struct gateway_options *options = listener->gateway->options;
    int in_all = 0;
    int from_there = 0;
    for (const struct child *child = listener->children + FIRST_CHILD;
         child < listener->children + listener->count; child++) {
        if (child->logged_in == logged_in) {
            in_all++;
        }
        if (child->logged_in == logged_in && memcmp(child->origin, origin, IP_SIZE) == 0) {
            from_there++;
        }
    }
    return in_all < (logged_in ? options->max_players : options->max_logins) &&
           (options->max_per_address == 0 || from_there < options->max_per_address);
}

static _Noreturn void run_session_in_child(const struct listener *listener, int socket,
                                           const struct address *peer, const int link[2])
{
    close(link[0]);
    for (int i = 0; i < listener->count; i++) {
        close(listener->sources[i].fd);
    }

    session_run(listener->gateway, socket, peer, link[1]);
    _exit(EXIT_SUCCESS);
}

static bool start_session(struct listener *listener, int socket, const struct address *peer)
{
    struct child child = {0};
    int link[2];
    address_origin(peer, child.origin);
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, link) != 0) {
        rest(listener, "serve a connection");
        return false;
    }

    child.pid = fork();
    if (child.pid == 0) {
        run_session_in_child(listener, socket, peer, link);
    }
    close(link[1]);
    if (child.pid < 0) {
        rest(listener, "fork");
        close(link[0]);
        return false;
    }

    listener->sources[listener->count] = (struct pollfd){.fd = link[0], .events = POLLIN};
    listener->children[listener->count++] = child;
    return true;
}

/* Returns NULL, or the line to turn the peer away with. */
static const char *admit(struct listener *listener, int socket, const struct address *peer)
{
    uint8_t origin[IP_SIZE];
    address_origin(peer, origin);
    if (!has_room(listener, origin, false)) {
        return REFUSAL_LINE("too many connections are logging in");
    }
    if (listener->throttle != NULL && !throttle_admit(listener->throttle, origin, clock_now_ms())) {
        return REFUSAL_LINE("your address has connected too often");
    }
    return start_session(listener, socket, peer) ? NULL : REFUSAL_LINE("the host is overloaded");
}

static void accept_connection(struct listener *listener)
{
    struct sockaddr_storage from;
    socklen_t size = sizeof from;
    int socket =
        accept4(listener->gateway->listen_fd, (struct sockaddr *)&from, &size, SOCK_CLOEXEC);
    if (socket < 0) {
        if (errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM) {
            rest(listener, "accept a connection");
        }
        return;
    }

    struct address peer = address_from_socket((struct sockaddr *)&from);
    const char *refusal = admit(listener, socket, &peer);
    if (refusal != NULL) {
        send(socket, refusal, strlen(refusal), MSG_DONTWAIT | MSG_NOSIGNAL);
    }
    close(socket);
}

static void read_from_child(struct listener *listener, int index)
{
    struct child *child = &listener->children[index];
    int fd = listener->sources[index].fd;
    uint8_t byte;
    if (recv(fd, &byte, 1, MSG_DONTWAIT) == 1) {
        byte = child->logged_in || has_room(listener, child->origin, true);
        child->logged_in = byte;
        send(fd, &byte, 1, MSG_DONTWAIT | MSG_NOSIGNAL);
        return;
    }

    /* It closes its end only by exiting, and the kill makes sure of that. */
    kill(child->pid, SIGKILL);
    waitpid(child->pid, NULL, 0);
    close(fd);
    listener->count--;
    listener->sources[index] = listener->sources[listener->count];
    listener->children[index] = listener->children[listener->count];
}

/* A session needs the listener only to log in, so players can outlast a restart of it. */
static void part(const struct listener *listener)
{
    struct signalfd_siginfo caught = {0};
    bool ends_all = read(listener->sources[SOURCE_SIGNALS].fd, &caught, sizeof caught) > 0 &&
                    caught.ssi_signo == SIGINT;
    log_info(ends_all ? "shutting down" : "shutting down; players stay connected until they leave");

    for (const struct child *child = listener->children + FIRST_CHILD;
         child < listener->children + listener->count; child++) {
        if (ends_all || !child->logged_in) {
            kill(child->pid, SIGTERM);
        }
    }
    while (ends_all && wait(NULL) > 0) {
    }
}

/* Returns whether any source is ready. A `timeout_ms` of -1 is none. */
static bool await_sources(struct listener *listener, int timeout_ms)
{
    bool is_resting = clock_now_ms() < listener->accepts_from_ms;
    listener->sources[SOURCE_PORT].events = is_resting ? 0 : POLLIN;
    if (is_resting && (timeout_ms < 0 || timeout_ms > REST_MS)) {
        timeout_ms = REST_MS;
    }

    /* It fails at once if the limit on descriptors was lowered below the number that it watches. */
    int ready = poll(listener->sources, (nfds_t)listener->count, timeout_ms);
    if (ready < 0 && errno != EINTR) {
        rest(listener, "watch the connections");
        clock_sleep_until_ns(listener->accepts_from_ms * NS_PER_MS);
    }
    return ready > 0;
}

void listener_run(const struct gateway *gateway)
{
    size_t capacity =
        FIRST_CHILD + (size_t)gateway->options->max_players + (size_t)gateway->options->max_logins;
    struct listener listener = {gateway, memory_new(capacity, sizeof(struct pollfd)),
                                memory_new(capacity, sizeof(struct child)), FIRST_CHILD};
    if (gateway->options->max_per_address > 0) {
        listener.throttle = throttle_new(
            MAX(gateway->options->max_per_address, LEAST_CONNECTION_BURST), CONNECTION_INTERVAL_MS);
    }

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

    systemd_say_ready();

    int watchdog_ms = systemd_watchdog_ms();
    while (listener.sources[SOURCE_SIGNALS].revents == 0) {
        if (watchdog_ms > 0) {
            systemd_say_alive();
        }
        if (!await_sources(&listener, watchdog_ms)) {
            continue;
        }
        for (int i = listener.count - 1; i >= FIRST_CHILD; i--) {
            if (listener.sources[i].revents != 0) {
                read_from_child(&listener, i);
            }
        }
        if (listener.sources[SOURCE_PORT].revents != 0) {
            accept_connection(&listener);
        }
    }

    part(&listener);
    throttle_free(listener.throttle);
    free(listener.sources);
    free(listener.children);
}
