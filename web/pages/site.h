/* All that a page or an answer of the API is made from. Owned by the server's thread. */
#pragma once

#include "web/http/static_files.h"
#include "web/source/archive.h"
#include "web/source/live.h"

struct site {
    struct archive archive;
    struct live *live;
    struct static_files files;
    struct path templates; /* their folder */
    int ssh_port;          /* of the gateway; 0 if there is none to speak of */
    struct play_desk *play;
};

typedef void site_handler(struct site *site, const struct http_request *request,
                          struct http_reply *reply);
