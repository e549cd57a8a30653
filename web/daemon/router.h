/* The table of routes, and what each may be shown. On the server's thread. */
#pragma once

#include "web/daemon/reply_cache.h"
#include "web/http/server.h"
#include "web/pages/site.h"

struct router {
    struct site site;
    struct reply_cache cache;
};

/* Its context is a router. */
request_server router_serve;

/* As JSON to the API, and otherwise as plain text. */
void router_refuse_briefly(const struct http_request *request, struct http_reply *reply,
                           unsigned status, const char *words);
