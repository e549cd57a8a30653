/* A whole shard: the table of each floor below. Only what spans several of them takes this, such as
 * logging in, leaving, and an admin's commands. Owned by the main loop. */
#pragma once

#include "shardd/events/herald.h"
#include "shardd/history/bulletins.h"
#include "shardd/history/lookout.h"
#include "shardd/history/publication.h"
#include "shardd/history/replays.h"
#include "shardd/history/rounds.h"
#include "shardd/order/order.h"
#include "shardd/people/people_state.h"
#include "shardd/players/attendance.h"
#include "shardd/records/backfill.h"
#include "shardd/recovery/checkpoints.h"
#include "shardd/social/talk.h"
#include "shardd/standing/standing.h"
#include "shardd/status/status_query.h"

struct invocation;

/* What an admin can have the process do. The daemon provides it, or a test. */
struct controls {
    /* At the `port` setting, which it then sets to the one that it got. */
    bool (*open_port)(struct controls *controls, struct error *error);
    void (*close_port)(struct controls *controls);
    bool port_is_fixed;

    /* Moves the metrics to this address, or "off". The old one stays when it fails. */
    bool (*serve_metrics)(struct controls *controls, const char *address, struct error *error);

    /* Reads the settings and assets again, and changes nothing if either has a mistake. */
    bool (*reload)(struct controls *controls, struct error *error);

    /* Whether the database and keys are still as the shard opened them. */
    bool (*check_files)(struct controls *controls, struct error *trouble);

    /* Replaces the daemon. It then concludes the command, unless the new binary is to answer. */
    void (*upgrade)(struct controls *controls, struct invocation *invocation);
};

struct logins {
    uint8_t gateway_key[KEY_SIZE]; /* whoever holds it may vouch for players; set by the daemon */
    struct allowance registrations;
    int pending;
};

struct lifecycle {
    int64_t stopping_since_ms;
    bool exits;                 /* once it has stopped */
    struct queue awaiting_stop; /* admin commands */
};

struct shard {
    struct context context;
    struct controls *controls;
    struct store *store;
    struct backfill backfill;
    struct cluster *cluster;
    struct sessions sessions;
    struct players players;
    struct attendance attendance;
    struct event_log events;
    struct herald herald;
    struct war war;
    struct rooms rooms;
    struct status_query status_query;
    struct shard_screen_state screen;
    struct talk talk;
    struct people_state people;
    struct order_state order;
    struct standing_rooms standing;
    struct rounds rounds;
    struct bulletins bulletins;
    struct lookout lookout;
    struct publication publication;
    struct replays replays;
    struct checkpoints checkpoints;
    struct logins logins;
    struct lifecycle lifecycle;
    int64_t sweep_due_ms;

    struct session_events session_events;
    struct cluster_events cluster_events;
};
