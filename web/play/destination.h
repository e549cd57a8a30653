/* Where in the game a link leads. */
#pragma once

#include "base/error.h"
#include "client/session/intent.h"
#include "proto/message.h"
#include "room/settings/playlist.h"
#include "web/http/exchange.h"

struct destination {
    enum intent intent;
    enum playlist playlist;
    char name[NAME_SIZE];   /* of a room or a player */
    int64_t match;          /* the database's id, for a replay */
    struct match_id replay; /* which the caller looks up from that */
};

/* From the query: go, join, room, watch or replay. The error is for the visitor. */
bool destination_read(struct destination *destination, const struct http_request *request,
                      struct error *error);

/* For a room's match, or with "" the busiest. */
bool destination_watch(struct destination *destination, const char *room, struct error *error);
