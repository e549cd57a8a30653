/* Serves HTTP on a thread of its own, within limits, and gives every reply its headers. */
#pragma once

#include "base/error.h"
#include "web/http/visitors.h"

/* What a page may load and do, unless its reply says otherwise. */
#define USUAL_POLICY                                                                              \
    "default-src 'none'; style-src 'self'; img-src 'self'; base-uri 'none'; form-action 'self'; " \
    "frame-ancestors 'none'"

typedef void request_server(void *context, struct http_request *request, struct http_reply *reply);

struct server_setup {
    int listen_fd; /* which the server then owns */
    int max_connections;
    int max_upgraded; /* besides those */
    const struct visitor_rules *rules;
    request_server *serve;
    /* For what the server itself turns down. It must cost next to nothing. */
    void (*refuse)(const struct http_request *request, struct http_reply *reply, unsigned status,
                   const char *words);
    void *context;
};

struct http_server;

/* NULL on failure. */
struct http_server *http_server_start(const struct server_setup *setup, struct error *error);

/* Once every connection that has switched protocols has been closed. */
void http_server_stop(struct http_server *server);
