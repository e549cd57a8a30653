#include "shardd/daemon/admin_server.h"

#include <errno.h>
#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/listener.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"
#include "service/backoff.h"
#include "shardd/admin/admin_socket.h"
#include "shardd/admin/command_run.h"

enum {
    MAX_CALLERS = 64,
    MAX_REQUEST_BYTES = 16 * 1024,
    CALLER_PATIENCE_S = 30
};

/* One connection, which carries one request. */
struct caller {
    LIST_ENTRY(caller) link;
    struct admin_server *server;
    struct bufferevent *stream;
    bool answered;
};

struct admin_server {
    struct shard *shard;
    struct event *after_command;
    struct evconnlistener *listener;
    struct backoff *backoff;
    struct path socket_path;
    LIST_HEAD(, caller) callers;
    int caller_count;
    int answers_unsent;
};

static void hang_up(struct caller *caller)
{
    if (caller->server->caller_count-- == MAX_CALLERS) {
        evconnlistener_enable(caller->server->listener);
    }
    caller->server->answers_unsent -= caller->answered;
    LIST_REMOVE(caller, link);
    bufferevent_free(caller->stream);
    free(caller);
}

static void on_answered(struct bufferevent *stream, void *caller)
{
    (void)stream;
    hang_up(caller);
}

static void on_trouble(struct bufferevent *stream, short what, void *caller)
{
    (void)stream;
    (void)what;
    hang_up(caller);
}

static void send_answer(const struct invocation *invocation, json_t *value)
{
    struct caller *caller = invocation->asker.context;
    json_t *reply = command_reply(invocation, value);
    char *text = json_dumps(reply, JSON_COMPACT);

    bufferevent_setcb(caller->stream, NULL, on_answered, on_trouble, caller);
    evbuffer_add_printf(bufferevent_get_output(caller->stream), "%s\n", text != NULL ? text : "{}");
    caller->server->answers_unsent++;
    caller->answered = true;
    free(text);
    json_decref(reply);
}

/* By number, since looking a name up could block. */
static void identify(struct asker *asker, int fd)
{
    struct ucred peer = {0};
    socklen_t size = sizeof peer;
    getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &size);
    TEXT_FORMAT(asker->name, "(uid %u)", (unsigned)peer.uid);
}

/* With nothing to read or write, the caller has no events, and so lasts until its answer. */
static void on_request(struct bufferevent *stream, void *context)
{
    struct caller *caller = context;
    size_t size;
    char *line = evbuffer_readln(bufferevent_get_input(stream), &size, EVBUFFER_EOL_LF);
    if (line == NULL) {
        if (evbuffer_get_length(bufferevent_get_input(stream)) >= MAX_REQUEST_BYTES) {
            hang_up(caller);
        }
        return;
    }

    struct asker asker = {send_answer, caller, .fd = bufferevent_getfd(stream)};
    identify(&asker, bufferevent_getfd(stream));
    bufferevent_disable(stream, EV_READ);

    /* An idle shard's clock is as old as its last wake. */
    caller->server->shard->context.now_ms = clock_now_ms();
    command_submit_request(caller->server->shard, &asker, line, size);
    event_active(caller->server->after_command, EV_READ, 0);
    free(line);
}

static void on_caller(struct evconnlistener *listener, evutil_socket_t fd, struct sockaddr *address,
                      int size, void *context)
{
    (void)address;
    (void)size;
    struct bufferevent *stream =
        bufferevent_socket_new(evconnlistener_get_base(listener), fd, BEV_OPT_CLOSE_ON_FREE);
    if (stream == NULL) {
        close(fd);
        return;
    }

    struct caller *caller = memory_new(1, sizeof *caller);
    caller->server = context;
    caller->stream = stream;
    LIST_INSERT_HEAD(&caller->server->callers, caller, link);
    if (++caller->server->caller_count >= MAX_CALLERS) {
        evconnlistener_disable(listener);
    }

    struct timeval patience = {.tv_sec = CALLER_PATIENCE_S};
    bufferevent_set_timeouts(stream, &patience, &patience);
    bufferevent_setwatermark(stream, EV_READ, 0, MAX_REQUEST_BYTES);
    bufferevent_setcb(stream, on_request, NULL, on_trouble, caller);
    bufferevent_enable(stream, EV_READ);
}

struct admin_server *admin_server_open(struct event_base *loop, struct shard *shard,
                                       const char *data_folder, int fd, struct event *after_command,
                                       struct error *error)
{
    struct admin_server *server = memory_new(1, sizeof *server);
    server->shard = shard;
    server->after_command = after_command;
    server->socket_path = path_join(data_folder, ADMIN_SOCKET_NAME);

    fd = fd >= 0 ? fd : admin_socket_open(data_folder, ADMIN_SOCKET_LISTEN);
    server->listener =
        fd >= 0 ? evconnlistener_new(loop, on_caller, server,
                                     LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC, 0, fd)
                : NULL;
    if (server->listener == NULL) {
        error_set(error, "can't open %s: %s", server->socket_path.text, strerror(errno));
        free(server);
        return NULL;
    }
    server->backoff = backoff_new(server->listener, ADMIN_SOCKET_NAME);
    return server;
}

int admin_server_fd(const struct admin_server *server)
{
    return evconnlistener_get_fd(server->listener);
}

bool admin_server_is_answering(const struct admin_server *server)
{
    return server->answers_unsent > 0;
}

void admin_server_close(struct admin_server *server)
{
    struct caller *next;
    for (struct caller *caller = LIST_FIRST(&server->callers); caller != NULL; caller = next) {
        next = LIST_NEXT(caller, link);
        hang_up(caller);
    }
    backoff_free(server->backoff);
    evconnlistener_free(server->listener);
    unlink(server->socket_path.text);
    free(server);
}
