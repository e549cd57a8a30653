#include "service/metrics_server.h"

#include <event2/buffer.h>
#include <event2/http.h>
#include <event2/listener.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/log.h"
#include "base/memory.h"
#include "proto/transport/address.h"
#include "service/backoff.h"

enum {
    BACKLOG = 16,
    PATIENCE_S = 5,
    MAX_HEADERS_BYTES = 8192,
    MAX_ACCEPTED_PER_S = 32
};

struct metrics_server {
    struct metrics_source source;
    struct evhttp *http;
    struct evconnlistener *listener;
    struct backoff *backoff;

    /* libevent has no limit on connections, so they are accepted only so fast, and time out. */
    struct event *next_second;
    int accepted;
};

static void reply(struct evhttp_request *request, int status, const char *type, const char *text)
{
    evhttp_add_header(evhttp_request_get_output_headers(request), "Content-Type", type);
    evhttp_add_header(evhttp_request_get_output_headers(request), "Connection", "close");
    if (evhttp_request_get_command(request) != EVHTTP_REQ_HEAD) {
        evbuffer_add(evhttp_request_get_output_buffer(request), text, strlen(text));
    }
    evhttp_send_reply(request, status, NULL, NULL);
}

static void on_metrics(struct evhttp_request *request, void *context)
{
    const struct metrics_server *server = context;
    char *text = NULL;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    if (out == NULL) {
        evhttp_send_error(request, HTTP_INTERNAL, NULL);
        return;
    }

    server->source.print(out, server->source.context);
    fclose(out);
    reply(request, HTTP_OK, "text/plain; version=0.0.4; charset=utf-8", text);
    free(text);
}

static void on_health(struct evhttp_request *request, void *context)
{
    const struct metrics_server *server = context;
    struct error verdict = {"ok"};
    bool healthy = server->source.check_health(server->source.context, &verdict);

    char line[sizeof verdict.text + 1];
    snprintf(line, sizeof line, "%s\n", verdict.text);
    reply(request, healthy ? HTTP_OK : HTTP_SERVUNAVAIL, "text/plain; charset=utf-8", line);
}

static struct bufferevent *on_connection(struct event_base *loop, void *context)
{
    (void)loop;
    struct metrics_server *server = context;
    if (server->accepted++ == 0) {
        evtimer_add(server->next_second, &(struct timeval){.tv_sec = 1});
    }
    if (server->accepted >= MAX_ACCEPTED_PER_S) {
        evconnlistener_disable(server->listener);
    }
    return NULL; /* for libevent's usual one */
}

static void on_next_second(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    struct metrics_server *server = context;
    server->accepted = 0;
    evconnlistener_enable(server->listener);
}

struct metrics_server *metrics_server_open(struct event_base *loop,
                                           const struct metrics_source *source, const char *address,
                                           int fd, struct error *error)
{
    struct address_list addresses;
    if (fd < 0 && address_resolve(&addresses, address, source->default_port, error)) {
        fd = address_bind(&addresses.addresses[0], SOCK_STREAM, error);
    }
    if (fd < 0) {
        error_prefix(error, "%s", source->setting);
        return NULL;
    }

    struct metrics_server *server = memory_new(1, sizeof *server);
    server->source = *source;
    server->http = evhttp_new(loop);
    server->next_second = evtimer_new(loop, on_next_second, server);
    server->listener = evconnlistener_new(
        loop, NULL, NULL, LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC, BACKLOG, fd);
    if (server->listener == NULL || evhttp_bind_listener(server->http, server->listener) == NULL) {
        error_set(error, "%s: can't listen on %s", source->setting, address);
        close(fd);
        metrics_server_close(server);
        return NULL;
    }

    server->backoff = backoff_new(server->listener, "the metrics port");
    evhttp_set_timeout(server->http, PATIENCE_S);
    evhttp_set_max_headers_size(server->http, MAX_HEADERS_BYTES);
    evhttp_set_max_body_size(server->http, 0);
    evhttp_set_allowed_methods(server->http, EVHTTP_REQ_GET | EVHTTP_REQ_HEAD);
    evhttp_set_bevcb(server->http, on_connection, server);
    evhttp_set_cb(server->http, "/metrics", on_metrics, server);
    evhttp_set_cb(server->http, "/healthz", on_health, server);

    char text[ADDRESS_TEXT_SIZE];
    struct address bound = address_of_socket(fd);
    address_format(&bound, text);
    log_info("metrics are at http://%s/metrics", text);
    return server;
}

void metrics_server_close(struct metrics_server *server)
{
    if (server != NULL) {
        backoff_free(server->backoff);
        event_free(server->next_second);
        evhttp_free(server->http);
        free(server);
    }
}

int metrics_server_fd(const struct metrics_server *server)
{
    return server != NULL ? evconnlistener_get_fd(server->listener) : -1;
}
