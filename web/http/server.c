#include "web/http/server.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/macros.h"
#include "base/memory.h"
#include "base/text.h"
#include "web/http/callers.h"

enum {
    IDLE_LIMIT_S = 15,
    CONNECTION_MEMORY = 32 * 1024, /* which bounds a request's line and headers */
    LONGEST_PATH = 1024,
    CLOSING_CONNECTIONS = 64, /* that have been cut, and are not yet gone */
};

struct http_server {
    struct server_setup setup;
    struct visitors visitors;
    struct callers callers;
    struct MHD_Daemon *daemon;
};

static struct address peer_of(struct MHD_Connection *connection)
{
    return address_from_socket(
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr);
}

static struct caller *caller_of(struct MHD_Connection *connection)
{
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

static void count_connection(void *context, struct MHD_Connection *connection, void **caller,
                             enum MHD_ConnectionNotificationCode event)
{
    struct http_server *server = context;
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        struct address peer = peer_of(connection);
        int fd = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
        *caller = callers_add(&server->callers, fd, &peer,
                              visitors_most_connections(&server->visitors, &peer));
    } else if (*caller != NULL) {
        callers_free(&server->callers, *caller);
    }
}

static void add_headers(struct MHD_Response *response, const struct http_reply *reply)
{
    char disposition[2 * REPLY_HEADER_SIZE];
    TEXT_FORMAT(disposition, "attachment; filename=\"%s\"", reply->file_name);

    const char *const headers[][2] = {
        {MHD_HTTP_HEADER_CONTENT_TYPE, reply->type},
        {"Content-Security-Policy", reply->policy != NULL ? reply->policy : USUAL_POLICY},
        {"X-Content-Type-Options", "nosniff"},
        {"Referrer-Policy", "same-origin"},
        {MHD_HTTP_HEADER_CACHE_CONTROL, "no-cache"},
        {MHD_HTTP_HEADER_ETAG, reply->tag},
        {MHD_HTTP_HEADER_LOCATION, reply->location[0] != '\0' ? reply->location : NULL},
        {MHD_HTTP_HEADER_CONTENT_DISPOSITION, reply->file_name[0] != '\0' ? disposition : NULL},
        {MHD_HTTP_HEADER_ALLOW, reply->status == MHD_HTTP_METHOD_NOT_ALLOWED ? "GET, HEAD" : NULL},
        {MHD_HTTP_HEADER_RETRY_AFTER, reply->status == MHD_HTTP_TOO_MANY_REQUESTS ? "5" : NULL},
    };
    for (int i = 0; i < COUNT_OF(headers); i++) {
        if (headers[i][1] != NULL) {
            MHD_add_response_header(response, headers[i][0], headers[i][1]);
        }
    }
}

/* Takes the reply's body over. */
static enum MHD_Result send_reply(const struct http_request *request, struct http_reply *reply)
{
    struct MHD_Response *response = reply->upgrade;
    if (response != NULL) {
        reply->status = MHD_HTTP_SWITCHING_PROTOCOLS;
    } else {
        if (reply->tag != NULL &&
            strstr(request_header(request, MHD_HTTP_HEADER_IF_NONE_MATCH), reply->tag) != NULL) {
            reply->status = MHD_HTTP_NOT_MODIFIED;
        }
        response = reply->large_body != NULL
                       ? reply->large_body
                       : MHD_create_response_from_buffer(reply->body.size, reply->body.bytes,
                                                         MHD_RESPMEM_MUST_FREE);
        add_headers(response, reply);
    }

    enum MHD_Result result = MHD_queue_response(request->connection, reply->status, response);
    MHD_destroy_response(response);
    return result;
}

static bool has_body(const struct http_request *request)
{
    const char *length = request_header(request, MHD_HTTP_HEADER_CONTENT_LENGTH);
    return length[strspn(length, "0")] != '\0' ||
           request_header(request, MHD_HTTP_HEADER_TRANSFER_ENCODING)[0] != '\0';
}

/* A reply to the first call, before any body is read, closes the connection. That suits a refusal.
 */
static enum MHD_Result answer(void *context, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *body,
                              size_t *body_size, /* NOLINT(readability-non-const-parameter) */
                              void **has_begun)
{
    (void)version, (void)body, (void)body_size;
    struct http_server *server = context;
    struct http_request request = {connection, path, path};
    struct http_reply reply = {MHD_HTTP_OK};
    bool only_reads =
        strcmp(method, MHD_HTTP_METHOD_GET) == 0 || strcmp(method, MHD_HTTP_METHOD_HEAD) == 0;
    if (*has_begun == NULL && only_reads && !has_body(&request)) {
        *has_begun = server;
        return MHD_YES;
    }

    struct address peer = peer_of(connection);
    visitors_identify(&server->visitors, &peer, &request);
    if (!visitors_may_ask(&server->visitors, &request)) {
        server->setup.refuse(
            &request, &reply, MHD_HTTP_TOO_MANY_REQUESTS,
            "Too many requests have come from your address. Try again in a few seconds.");
    } else if (!only_reads) {
        server->setup.refuse(&request, &reply, MHD_HTTP_METHOD_NOT_ALLOWED,
                             "This site takes only GET and HEAD.");
    } else if (*has_begun == NULL || strlen(path) > LONGEST_PATH || !exchange_text_is_clean(path)) {
        server->setup.refuse(&request, &reply, MHD_HTTP_BAD_REQUEST,
                             "Expected a short path of plain text, and no body.");
    } else {
        int64_t began_ns = clock_thread_cpu_ns();
        server->setup.serve(server->setup.context, &request, &reply);
        visitors_charge(&server->visitors, &request, clock_thread_cpu_ns() - began_ns);
    }
    if (reply.upgrade_context != NULL) {
        *has_begun = reply.upgrade_context;
    }

    if (reply.upgrade != NULL) {
        callers_release(&server->callers, caller_of(connection));
    } else {
        callers_note_request(&server->callers, caller_of(connection));
    }
    return send_reply(&request, &reply);
}

static void forget_request(void *server, struct MHD_Connection *connection, void **kept,
                           enum MHD_RequestTerminationCode reason)
{
    (void)connection, (void)reason;
    if (*kept != server) {
        free(*kept);
    }
}

struct http_server *http_server_start(const struct server_setup *setup, struct error *error)
{
    struct http_server *server = memory_new(1, sizeof *server);
    server->setup = *setup;
    visitors_init(&server->visitors, setup->rules);
    callers_init(&server->callers, setup->max_connections);
    int most = setup->max_connections + setup->max_upgraded + CLOSING_CONNECTIONS;

    /* clang-format off */
    server->daemon = MHD_start_daemon(
        MHD_USE_EPOLL_INTERNAL_THREAD | MHD_ALLOW_UPGRADE, 0, NULL, NULL, answer, server,
        MHD_OPTION_LISTEN_SOCKET, setup->listen_fd,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)most,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_LIMIT_S,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_MEMORY,
        MHD_OPTION_NOTIFY_CONNECTION, count_connection, server,
        MHD_OPTION_NOTIFY_COMPLETED, forget_request, server,
        MHD_OPTION_END);
    /* clang-format on */
    if (server->daemon == NULL) {
        error_set(error, "libmicrohttpd can't start a server");
        http_server_stop(server);
        return NULL;
    }
    return server;
}

void http_server_stop(struct http_server *server)
{
    if (server->daemon != NULL) {
        MHD_stop_daemon(server->daemon);
    }
    visitors_destroy(&server->visitors);
    free(server);
}
