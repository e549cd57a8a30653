/* One connection to the shard, from its handshake to its end. While its player is in a match, the
 * connection itself is lent to that match's thread, and only the rest of this may be touched. */
#pragma once

#include "shardd/shard/shard.h"
#include "shardd/records/account.h"

enum {
    MAX_QUESTIONS = 8,
    LOGIN_DEADLINE_MS = 20000
};

enum session_stage {
    SESSION_GREETING,
    SESSION_QUERYING,
    SESSION_LOGGING_IN,
    SESSION_PLAYING,
    SESSION_CLOSING
};

struct session {
    uint32_t id;
    enum session_stage stage;
    int64_t serial;      /* of its handshake */
    int64_t deadline_ms; /* for logging in, or for hearing the goodbye */
    struct player *player;
    struct credential credential;
    char folded[NAME_KEY_SIZE];    /* the name in its login */
    const struct catalog *catalog; /* whose files it has shown, or is fetching */
    struct address address;
    struct origin *origin;
    bool counts_as_player; /* at its origin; otherwise it is a greeter */
    int questions;         /* that the store has yet to answer */
    int parts_sent;        /* of assets */
    struct allowance requests;
    enum protocol_revision revision; /* the newest that both ends understand */

    struct connection connection;
    struct match *lent_to;
    bool recalled;
    uint8_t epoch;
    struct mailbox_quota quota;
    struct queue held; /* messages that wait, for a tick at most, until the connection is back */

    LIST_ENTRY(session) bucket_link;
    TAILQ_ENTRY(session) link;
    TAILQ_ENTRY(session) busy_link;
    bool busy;
};

void session_open(struct shard *shard, const struct handshake_result *handshake);

/* For one that has been filled in. */
void session_enlist(struct shard *shard, struct session *session);

/* The main loop leaves the connection alone from now on. */
void session_mark_lent(struct shard *shard, struct session *session, struct match *match);
struct session *session_find(const struct shard *shard, uint32_t id);

/* Hands a sealed datagram to whichever thread owns its connection. */
void session_route(struct shard *shard, struct datagram *datagram);

/* Mail from a match that concerns a connection. */
void session_take_mail(struct shard *shard, struct mail *mail);

/* These do nothing for a NULL session, which is that of a player whose seat is held. */
void session_write(struct shard *shard, struct session *session,
                   const struct encoded_message *encoded);
void session_tell(struct shard *shard, struct session *session, enum message_type type,
                  const void *body);

/* Tells it why a request changed nothing, unless that is REFUSAL_NONE. */
void session_refuse_request(struct shard *shard, struct session *session, enum message_type request,
                            enum refusal refusal);

/* The same for a refusal that answers no request of its own. */
void session_refuse(struct shard *shard, struct session *session, enum refusal refusal);
void session_refuse_with(struct shard *shard, struct session *session,
                         const struct refused *refused);

/* The ban or mute that is in force against it, or NULL. */
const struct sanction *session_sanction(const struct shard *shard, const struct session *session,
                                        enum sanction_kind kind);

/* Removes its player too. */
void session_ban(struct shard *shard, struct session *session, const struct sanction *ban);

/* Lends or recalls the connection, to suit where its player now is. */
void session_settle(struct shard *shard, struct session *session);

/* Takes the connection back from its match. If it still belongs there, it is then introduced
 * afresh. */
void session_recall(struct session *session);

/* Whether it has so much unread that updates, which later ones replace anyway, should wait. */
bool session_is_behind(const struct session *session);

/* Counts it at an address, as a player or else as a greeter. */
void session_count_at(struct shard *shard, struct session *session, const struct address *address,
                      bool as_player);

/* Says goodbye and parts it from its player, who stays. It is freed once that has been heard. */
void session_dismiss(struct shard *shard, struct session *session, enum refusal refusal);
void session_dismiss_with(struct shard *shard, struct session *session,
                          const struct goodbye *goodbye);

/* Returns when it next needs to. */
int64_t session_flush_all(struct shard *shard);
void session_sweep(struct shard *shard);
void session_free_all(struct shard *shard);
