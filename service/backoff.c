#include "service/backoff.h"

#include <errno.h>
#include <string.h>
#include <sys/queue.h>

#include "base/log.h"
#include "base/memory.h"

enum {
    REST_US = 250000
};

struct backoff {
    LIST_ENTRY(backoff) link;
    struct evconnlistener *listener;
    const char *name;
    struct event *on_rested;
    struct log_limit complaints;
};

/* A listener has one context for both of its callbacks, and evhttp takes that for itself. */
static LIST_HEAD(, backoff) backoffs;

static void on_failure(struct evconnlistener *listener, void *context)
{
    (void)context;
    const char *reason = strerror(errno);
    struct backoff *backoff = LIST_FIRST(&backoffs);
    while (backoff->listener != listener) {
        backoff = LIST_NEXT(backoff, link);
    }

    log_limited(&backoff->complaints, LOG_LEVEL_WARNING,
                "%s can't take a connection (%s); play goes on, and callers wait", backoff->name,
                reason);
    evconnlistener_disable(listener);
    evtimer_add(backoff->on_rested, &(struct timeval){.tv_usec = REST_US});
}

static void on_rested(evutil_socket_t fd, short what, void *listener)
{
    (void)fd, (void)what;
    evconnlistener_enable(listener);
}

struct backoff *backoff_new(struct evconnlistener *listener, const char *name)
{
    struct backoff *backoff = memory_new(1, sizeof *backoff);
    backoff->listener = listener;
    backoff->name = name;
    backoff->on_rested = evtimer_new(evconnlistener_get_base(listener), on_rested, listener);
    LIST_INSERT_HEAD(&backoffs, backoff, link);
    evconnlistener_set_error_cb(listener, on_failure);
    return backoff;
}

void backoff_free(struct backoff *backoff)
{
    if (backoff != NULL) {
        LIST_REMOVE(backoff, link);
        event_free(backoff->on_rested);
        free(backoff);
    }
}
