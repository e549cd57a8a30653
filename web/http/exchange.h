/* One request, and the reply that a handler fills in for it. On the server's thread. */
#pragma once

#include <jansson.h>
#include <microhttpd.h>

#include "base/buffer.h"
#include "proto/transport/address.h"

enum {
    REPLY_HEADER_SIZE = 512
};

/* A GET or a HEAD. */
struct http_request {
    struct MHD_Connection *connection;
    const char *path;       /* decoded, and clean text */
    const char *rest;       /* of the path, after its route's beginning */
    struct address visitor; /* as a proxy that is trusted tells it */
    const char *host;       /* as they typed it, with any port; "" if that is no host's name */
    bool is_secure;         /* such a proxy says that they came by https */
};

struct http_reply {
    unsigned status;  /* 200 unless it is changed */
    const char *type; /* a literal */
    struct buffer body;
    struct MHD_Response *large_body; /* in its place, so that a slow reader holds no copy */

    char location[REPLY_HEADER_SIZE];  /* of a redirect, encoded */
    char file_name[REPLY_HEADER_SIZE]; /* of a download, in letters, digits and - _ . */
    const char *tag;                   /* of a file that never changes while the site runs */
    const char *policy;                /* in place of the usual content security policy */

    struct MHD_Response *upgrade; /* instead of all the rest, to switch protocols */
    void *upgrade_context;        /* is freed once the request is over, whether or not it did */
};

/* An argument of the query, as clean text, or a header. "" if there is none. */
const char *request_argument(const struct http_request *request, const char *key);
const char *request_header(const struct http_request *request, const char *name);

void http_reply_text(struct http_reply *reply, unsigned status, const char *text);

/* Takes the value over. */
void http_reply_json(struct http_reply *reply, unsigned status, json_t *value);

/* Whether it is valid UTF-8 with no control characters. */
bool exchange_text_is_clean(const char *text);
