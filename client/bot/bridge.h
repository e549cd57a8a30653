/* Joins a program's lines to a client: it takes the player into a room, and back into it after the
 * shard has restarted, and knows when to leave. It is given the time, and never blocks. */
#pragma once

#include "client/bot/dispatcher.h"
#include "client/bot/reporter.h"
#include "client/session/intent.h"
#include "room/settings/playlist.h"

struct destination {
    enum intent intent; /* INTENT_ROOM, INTENT_QUICK or INTENT_WAR */
    const char *room;
    enum playlist playlist;
};

enum bridge_stage {
    BRIDGE_ENTERING, /* of its own accord, so lines wait and a refusal ends it */
    BRIDGE_OPEN,
    BRIDGE_FINISHED,
    BRIDGE_FAILED,
};

struct bridge {
    struct client_observer observer;
    struct client *client;
    struct destination destination;
    enum bridge_stage stage;
    struct error failure;

    bool is_in_room;
    int notices_seen;
    int64_t leaves_ms; /* at the latest; NEVER_MS until the input is spent */

    struct dispatcher dispatcher;
    struct reporter reporter;
};

/* A bridge must not move once it is open. */
void bridge_open(struct bridge *bridge, struct client *client,
                 const struct destination *destination, int output_fd);
void bridge_close(struct bridge *bridge);

/* Returns when it next needs to be called. Advance the client afterwards. */
int64_t bridge_advance(struct bridge *bridge, int64_t now_ms);

static inline bool bridge_is_over(const struct bridge *bridge)
{
    return bridge->stage >= BRIDGE_FINISHED;
}
