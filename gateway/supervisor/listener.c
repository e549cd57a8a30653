#include "gateway/supervisor/listener.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "gateway/supervisor/proxy_header.h"

enum {
    HEADER_PATIENCE_MS = 10000
};

struct proxied {
    LIST_ENTRY(proxied) link;
    struct listener *listener;
    struct event *on_readable;
    struct arrival arrival;
    int64_t deadline_ms;
    uint8_t header[MAX_PROXY_HEADER];
    size_t size;
};

/* SSH allows lines before its greeting, and OpenSSH shows one that begins so as the reason. */
#define REFUSAL_LINE(reason) "Not allowed at this time: " reason ". Try again shortly.\r\n"

static const char *const refusal_lines[TURN_AWAY_COUNT] = {
    [TURN_AWAY_LOGINS] = REFUSAL_LINE("too many connections are logging in"),
    [TURN_AWAY_TOO_OFTEN] = REFUSAL_LINE("your address has connected too often"),
    [TURN_AWAY_OVERLOADED] = REFUSAL_LINE("the host is overloaded"),
    [TURN_AWAY_PROXY_HEADER] =
        "Not allowed at this time: this address must send a PROXY header.\r\n",
};

static void turn_away(struct listener *listener, int fd, enum turn_away reason)
{
    listener->pool->admission->turned_away[reason]++;
    send(fd, refusal_lines[reason], strlen(refusal_lines[reason]), MSG_DONTWAIT | MSG_NOSIGNAL);
}

static void admit(struct listener *listener, int fd, const struct arrival *arrival)
{
    enum turn_away reason =
        admission_check(listener->pool->admission, &arrival->from, clock_now_ms());
    if (reason == TURN_AWAY_NONE && !pool_serve(listener->pool, fd, arrival)) {
        reason = TURN_AWAY_OVERLOADED;
    }
    if (reason != TURN_AWAY_NONE) {
        turn_away(listener, fd, reason);
    }
}

static void forget_proxied(struct proxied *proxied)
{
    int fd = event_get_fd(proxied->on_readable);
    event_free(proxied->on_readable);
    close(fd);
    LIST_REMOVE(proxied, link);
    proxied->listener->proxied_count--;
    free(proxied);
}

static void await_header(struct proxied *proxied)
{
    int wait_ms = clock_timeout_ms(proxied->deadline_ms);
    event_add(proxied->on_readable,
              &(struct timeval){wait_ms / MS_PER_S, wait_ms % MS_PER_S * 1000L});
}

static void refuse_header(struct proxied *proxied, int fd)
{
    static struct log_limit complaints;
    char address[ADDRESS_TEXT_SIZE];
    address_format(&proxied->arrival.from, address);
    log_limited(&complaints, LOG_LEVEL_WARNING,
                "%s is within --proxy-from, but sent no valid PROXY header", address);
    turn_away(proxied->listener, fd, TURN_AWAY_PROXY_HEADER);
}

/* It looks before it reads, since what follows the header is the worker's. */
static void read_header(evutil_socket_t fd, short what, void *context)
{
    struct proxied *proxied = context;
    uint8_t *rest = proxied->header + proxied->size;
    ssize_t arrived = recv(fd, rest, sizeof proxied->header - proxied->size, MSG_PEEK);
    if (arrived == 0 || (arrived < 0 && errno != EAGAIN)) {
        forget_proxied(proxied); /* a health check that only connects */
        return;
    }

    size_t size = proxied->size + (size_t)MAX(arrived, 0);
    enum proxy_reading reading = proxy_header_read(proxied->header, &size, &proxied->arrival);
    if (size > proxied->size) {
        recv(fd, rest, size - proxied->size, 0);
        proxied->size = size;
    }

    if (reading == PROXY_INCOMPLETE && (what & EV_TIMEOUT) == 0) {
        await_header(proxied);
        return;
    }
    if (reading == PROXY_COMPLETE) {
        admit(proxied->listener, fd, &proxied->arrival);
    } else {
        refuse_header(proxied, fd);
    }
    forget_proxied(proxied);
}

static void take_proxied(struct listener *listener, int fd, const struct arrival *arrival)
{
    if (listener->proxied_count >= listener->pool->gateway->options->max_logins) {
        turn_away(listener, fd, TURN_AWAY_LOGINS);
        close(fd);
        return;
    }

    struct proxied *proxied = memory_new(1, sizeof *proxied);
    proxied->listener = listener;
    proxied->arrival = *arrival;
    proxied->deadline_ms = clock_now_ms() + HEADER_PATIENCE_MS;
    proxied->on_readable = event_new(listener->pool->loop, fd, EV_READ, read_header, proxied);
    LIST_INSERT_HEAD(&listener->proxied, proxied, link);
    listener->proxied_count++;
    await_header(proxied);
}

static void on_connection(struct evconnlistener *port, evutil_socket_t fd, struct sockaddr *from,
                          int from_size, void *context)
{
    (void)port, (void)from_size;
    struct listener *listener = context;
    struct arrival arrival = {address_from_socket(from), address_of_socket(fd).port};
    if (proxies_contain(&listener->pool->gateway->options->proxies, &arrival.from)) {
        take_proxied(listener, fd, &arrival);
    } else {
        admit(listener, fd, &arrival);
        close(fd);
    }
}

void listener_open(struct listener *listener, struct pool *pool, int fd)
{
    *listener = (struct listener){.pool = pool};
    listener->port = evconnlistener_new(pool->loop, on_connection, listener,
                                        LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC, 0, fd);
    listener->backoff = backoff_new(listener->port, "the SSH port");
}

void listener_close(struct listener *listener)
{
    for (struct proxied *next, *at = LIST_FIRST(&listener->proxied); at != NULL; at = next) {
        next = LIST_NEXT(at, link);
        forget_proxied(at);
    }
    backoff_free(listener->backoff);
    evconnlistener_free(listener->port);
}
