/* All that a page or an answer of the API is made from. Owned by the server's thread. */
#pragma once

#include "web/charts/atlas.h"
#include "web/http/static_files.h"
#include "web/pages/template.h"
#include "web/source/archive.h"
#include "web/source/live.h"

struct site {
    struct archive archive;
    struct live *live;
    struct static_files files;
    struct templates templates;
    struct atlas atlas;
    int ssh_port; /* of the gateway; 0 if there is none to speak of */
    struct play_desk *play;
};

typedef void site_handler(struct site *site, const struct http_request *request,
                          struct http_reply *reply);
