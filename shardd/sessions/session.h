/* One connection to the shard, from its handshake to its end, and the table of them all. While its
 * player is in a match, the connection itself is lent to that match's thread, and only the rest of
 * a session may be touched. Owned by the main loop. */
#pragma once

#include "proto/transport/acceptor.h"
#include "room/catalog/catalog.h"
#include "shardd/common/context.h"
#include "shardd/records/credential.h"
#include "shardd/records/rollups/visit_rows.h"
#include "shardd/sessions/origin.h"

enum {
    LOGIN_DEADLINE_MS = 20000,
    SESSION_BUCKETS = 8192
};

enum session_stage {
    SESSION_GREETING,
    SESSION_QUERYING,
    SESSION_LOGGING_IN,
    SESSION_PLAYING,
    SESSION_CLOSING
};

/* Which thread has the connection, and which should. */
struct loan {
    struct match *lent_to; /* NULL while the main loop has it */
    struct match *wanted;
    member_id member; /* whose it is there; 0 for a spectator's */
    bool is_recalled;
    uint8_t epoch; /* counts the loans, so that late mail can't be misread */
    struct mailbox_quota quota;
    struct queue held; /* messages that wait, for a tick at most, until the connection is back */
};

/* What it has had of the shard. */
struct session_usage {
    struct allowance requests;
    struct allowance lists;
    int questions; /* that the store has yet to answer */
    int asset_parts;
};

struct session {
    struct sessions *table;
    uint32_t id;
    enum session_stage stage;
    int64_t serial;                  /* of its handshake */
    int64_t deadline_ms;             /* for logging in, or for hearing the goodbye */
    enum protocol_revision revision; /* the newest that both ends understand */
    enum way_in way_in;

    struct player *player; /* set and cleared by the floor above */
    struct credential credential;
    char folded[NAME_KEY_SIZE];    /* the name in its login */
    const struct catalog *catalog; /* whose files it has shown, or is fetching */

    struct address address;
    struct origin *origin;
    bool counts_as_player; /* at its origin; otherwise it is anonymous */
    struct session_usage usage;

    struct connection connection;
    struct loan loan;

    struct {
        LIST_ENTRY(session) bucket;
        TAILQ_ENTRY(session) all;
        TAILQ_ENTRY(session) busy;
        bool is_busy;
    } links;
};

struct session_events {
    /* `message` is NULL for one that makes no sense. */
    void (*take_request)(struct session_events *events, struct session *session,
                         const struct message *message);

    /* The player's session has ended and been freed: at their own wish, or by falling silent. */
    void (*take_departure)(struct session_events *events, struct player *player, bool is_deliberate,
                           int64_t heard_ms);
};

struct sessions {
    struct context *context;
    struct session_events *events;
    struct acceptor acceptor;
    struct allowance handshakes;
    struct origins origins;

    /* The shard picks connection ids at random, so they spread evenly over the buckets. */
    LIST_HEAD(, session) buckets[SESSION_BUCKETS];
    TAILQ_HEAD(, session) all;
    TAILQ_HEAD(, session) busy; /* with something to send or to send again */
    int anonymous_count;
};

void sessions_init(struct sessions *sessions, struct context *context,
                   struct session_events *events, const struct key_pair *key);
void sessions_destroy(struct sessions *sessions);

/* Takes one that has been filled in. */
void sessions_add(struct sessions *sessions, struct session *session);
struct session *sessions_find(const struct sessions *sessions, uint32_t id);

/* Without a word to anyone. */
void session_free(struct session *session);
void sessions_free_all(struct sessions *sessions);

void session_count_at(struct session *session, const struct address *address, bool as_player);
void session_set_busy(struct session *session, bool is_busy);

static inline bool session_knows_expansion(const struct session *session)
{
    return session->revision >= REVISION_SECOND_RELEASE;
}

/* Whether its client can be in a room with these settings. */
static inline bool session_knows(const struct session *session,
                                 const struct room_settings *settings)
{
    return room_is_classic(settings) || session_knows_expansion(session);
}

/* Those of its catalog that its client must have. */
static inline struct asset_set session_assets(const struct session *session)
{
    return asset_set_part(&session->catalog->files, session_knows_expansion(session));
}
