#include "shardd/sessions/session.h"

#include <limits.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "shardd/requests/request.h"
#include "shardd/rooms/room.h"

enum {
    GOODBYE_LINGER_MS = 5000,
    BEHIND_BYTES = 4096,
};

static size_t bucket_of(uint32_t id)
{
    return (id >> 8) % SESSION_BUCKETS;
}

struct session *session_find(const struct shard *shard, uint32_t id)
{
    struct session *session;
    LIST_FOREACH (session, &shard->buckets[bucket_of(id)], bucket_link) {
        if (session->id == id) {
            return session;
        }
    }
    return NULL;
}

static void adjust_counts(struct shard *shard, const struct session *session, int change)
{
    if (session->counts_as_player) {
        session->origin->players += change;
    } else {
        session->origin->greeters += change;
        shard->greeter_count += change;
    }
}

void session_count_at(struct shard *shard, struct session *session, const struct address *address,
                      bool as_player)
{
    if (session->origin != NULL) {
        adjust_counts(shard, session, -1);
    }
    session->address = *address;
    session->origin = origins_get(&shard->origins, address);
    session->counts_as_player = as_player;
    adjust_counts(shard, session, 1);
}

static void set_busy(struct shard *shard, struct session *session, bool busy)
{
    if (busy && !session->busy) {
        TAILQ_INSERT_TAIL(&shard->busy_sessions, session, busy_link);
    } else if (!busy && session->busy) {
        TAILQ_REMOVE(&shard->busy_sessions, session, busy_link);
    }
    session->busy = busy;
}

void session_enlist(struct shard *shard, struct session *session)
{
    queue_init(&session->held, INT_MAX, false);
    session_count_at(shard, session, &session->address, session->counts_as_player);
    LIST_INSERT_HEAD(&shard->buckets[bucket_of(session->id)], session, bucket_link);
    TAILQ_INSERT_TAIL(&shard->sessions, session, link);
    set_busy(shard, session, true);
}

void session_mark_lent(struct shard *shard, struct session *session, struct match *match)
{
    set_busy(shard, session, false);
    session->lent_to = match;
}

void session_open(struct shard *shard, const struct handshake_result *handshake)
{
    /* On the rare clash of ids the client hears nothing, and dials again. */
    if (session_find(shard, handshake->id) != NULL) {
        return;
    }

    struct session *session = memory_new(1, sizeof *session);
    session->id = handshake->id;
    session->serial = handshake->serial;
    session->deadline_ms = shard->now_ms + LOGIN_DEADLINE_MS;

    session->credential.kind = CREDENTIAL_NATIVE;
    memcpy(session->credential.key, handshake->peer_key, KEY_SIZE);
    connection_init(&session->connection, ROLE_SHARD, handshake, shard->now_ms);
    session->address = handshake->route.remote;
    session_enlist(shard, session);
}

static void free_session(struct shard *shard, struct session *session)
{
    set_busy(shard, session, false);
    adjust_counts(shard, session, -1);
    LIST_REMOVE(session, bucket_link);
    TAILQ_REMOVE(&shard->sessions, session, link);
    connection_destroy(&session->connection);
    queue_destroy(&session->held);
    free(session);
}

void session_free_all(struct shard *shard)
{
    struct session *next;
    for (struct session *session = TAILQ_FIRST(&shard->sessions); session != NULL; session = next) {
        next = TAILQ_NEXT(session, link);
        free_session(shard, session);
    }
}

static void post(const struct session *session, struct mail header, const void *bytes, size_t size)
{
    header.connection_id = session->id;
    header.epoch = session->epoch;
    match_post(session->lent_to, &header, bytes, size);
}

void session_write(struct shard *shard, struct session *session,
                   const struct encoded_message *encoded)
{
    if (session == NULL || session->stage == SESSION_CLOSING) {
        return;
    }

    if (session->lent_to == NULL) {
        connection_write(&session->connection, encoded->bytes, encoded->size);
        set_busy(shard, session, true);
    } else if (session->recalled) {
        struct mail *mail =
            mail_new(&(struct mail){.kind = MAIL_SEND}, encoded->bytes, encoded->size);
        queue_push(&session->held, &mail->item);
    } else {
        post(session, (struct mail){.kind = MAIL_SEND}, encoded->bytes, encoded->size);
    }
}

void session_tell(struct shard *shard, struct session *session, enum message_type type,
                  const void *body)
{
    struct encoded_message encoded;
    if (session != NULL && message_encode(&encoded, type, body)) {
        session_write(shard, session, &encoded);
    }
}

void session_refuse_with(struct shard *shard, struct session *session,
                         const struct refused *refused)
{
    shard->counters.refusals[refused->refusal]++;
    session_tell(shard, session, MESSAGE_REFUSED, refused);
}

void session_refuse_request(struct shard *shard, struct session *session, enum message_type request,
                            enum refusal refusal)
{
    if (refusal != REFUSAL_NONE) {
        struct refused refused = {.refusal = refusal, .request = request};
        TEXT_COPY(refused.text, refusal_text(refusal));
        session_refuse_with(shard, session, &refused);
    }
}

void session_refuse(struct shard *shard, struct session *session, enum refusal refusal)
{
    session_refuse_request(shard, session, MESSAGE_UNKNOWN, refusal);
}

bool session_is_behind(const struct session *session)
{
    if (session->lent_to != NULL) {
        return session->recalled || !match_has_room_for_mail(session->lent_to);
    }
    return session->connection.channel.outgoing.size > BEHIND_BYTES;
}

void session_recall(struct session *session)
{
    if (session->lent_to != NULL && !session->recalled) {
        session->recalled = true;
        post(session, (struct mail){.kind = MAIL_RECALL}, NULL, 0);
    }
}

void session_settle(struct shard *shard, struct session *session)
{
    if (session == NULL) {
        return;
    }

    const struct player *player = session->player;
    const struct room *room = player == NULL         ? NULL
                              : player->room != NULL ? player->room
                                                     : player->watched;
    struct match *wanted = room != NULL ? room_live_match(room) : NULL;
    if (session->lent_to != wanted) {
        session_recall(session);
    }

    if (session->lent_to == NULL && wanted != NULL) {
        session_mark_lent(shard, session, wanted);
        session->epoch++;
        session->quota = (struct mailbox_quota){0};
        post(session,
             (struct mail){.kind = MAIL_LEND,
                           .member = player->room != NULL ? player->id : 0,
                           .connection = &session->connection},
             NULL, 0);
    }
}

void session_dismiss_with(struct shard *shard, struct session *session,
                          const struct goodbye *goodbye)
{
    shard->counters.refusals[goodbye->refusal]++;
    session_tell(shard, session, MESSAGE_GOODBYE, goodbye);
    session->stage = SESSION_CLOSING;
    session->deadline_ms = shard->now_ms + GOODBYE_LINGER_MS;
    session_count_at(shard, session, &session->address, false);
    if (session->player != NULL) {
        session->player->session = NULL;
        session->player = NULL;
    }
    session_recall(session);
}

void session_dismiss(struct shard *shard, struct session *session, enum refusal refusal)
{
    struct goodbye goodbye = {.refusal = refusal};
    TEXT_COPY(goodbye.text, refusal_text(refusal));
    session_dismiss_with(shard, session, &goodbye);
}

const struct sanction *session_sanction(const struct shard *shard, const struct session *session,
                                        enum sanction_kind kind)
{
    struct suspect suspect = {session->folded, &session->credential, &session->address};
    return sanctions_find(&shard->sanctions, kind, &suspect, shard_wall_s(shard));
}

void session_ban(struct shard *shard, struct session *session, const struct sanction *ban)
{
    struct player *player = session->player;
    struct goodbye goodbye = {.refusal = REFUSAL_BANNED};
    sanction_explain(ban, goodbye.text);
    session_dismiss_with(shard, session, &goodbye);
    if (player != NULL) {
        player_remove(shard, player);
    }
}

/* Only for a session whose connection is at home. */
static void free_if_over(struct shard *shard, struct session *session)
{
    const struct connection *connection = &session->connection;
    bool overdue = session->stage != SESSION_PLAYING && shard->now_ms >= session->deadline_ms;
    bool heard_goodbye =
        session->stage == SESSION_CLOSING && connection->channel.outgoing.size == 0;
    if (!overdue && !heard_goodbye && !connection_is_over(connection, shard->now_ms)) {
        return;
    }

    if (connection->broken) {
        connection_close(&session->connection, FAREWELL_BACKLOG, shard->host->sink);
    }

    struct player *player = session->player;
    bool left = connection->farewell == FAREWELL_LEAVING;
    int64_t heard_ms = connection->heard_ms;
    free_session(shard, session);
    if (player != NULL) {
        player->session = NULL;
        if (left) {
            player_remove(shard, player);
        } else {
            shard->counters.links_lost++;
            player_lose_link(shard, player, heard_ms);
        }
    }
}

/* A request may start a match, which takes the connection and whatever it still holds. */
static void read_messages(struct shard *shard, struct session *session)
{
    const uint8_t *bytes;
    size_t size;
    struct message message;
    while (session->lent_to == NULL && connection_peek(&session->connection, &bytes, &size)) {
        bool well_formed = message_decode(&message, bytes, size);
        channel_drop(&session->connection.channel);
        request_handle(shard, session, well_formed ? &message : NULL);
    }

    if (session->lent_to == NULL) {
        set_busy(shard, session, true);
        if (!connection_is_over(&session->connection, shard->now_ms)) {
            session_settle(shard, session);
        }
    }
}

void session_route(struct shard *shard, struct datagram *datagram)
{
    struct session *session = session_find(shard, connection_id_from(datagram->bytes));
    struct payload ignored;

    if (session == NULL) {
        shard->counters.stray_datagrams++;
    } else if (session->lent_to != NULL) {
        shard->counters.datagrams_over_quota +=
            !match_deliver(session->lent_to, &session->quota, datagram);
    } else if (connection_open(&session->connection, datagram, &ignored)) {
        read_messages(shard, session);
    } else {
        shard->counters.unopened_datagrams++;
    }
}

static void take_back(struct shard *shard, struct session *session)
{
    session->lent_to = NULL;
    session->recalled = false;
    for (struct queue_item *item = queue_take(&session->held); item != NULL;) {
        struct mail *mail = CONTAINER_OF(item, struct mail, item);
        item = item->next;
        connection_write(&session->connection, mail->bytes, mail->size);
        free(mail);
    }

    read_messages(shard, session);
}

void session_take_mail(struct shard *shard, struct mail *mail)
{
    if (mail->kind == MAIL_STRAY) {
        session_route(shard,
                      &(struct datagram){mail->route, shard->now_ms, mail->bytes, mail->size});
        return;
    }

    struct session *session = session_find(shard, mail->connection_id);
    if (session == NULL || session->lent_to != mail->match || session->epoch != mail->epoch) {
        return;
    }

    struct message message;
    switch (mail->kind) {
    case MAIL_RETURNED:
        take_back(shard, session);
        break;
    case MAIL_SILENT:
        session_recall(session);
        break;
    case MAIL_RECEIVED:
        request_handle(shard, session,
                       message_decode(&message, mail->bytes, mail->size) ? &message : NULL);
        break;
    default:
        break;
    }
}

int64_t session_flush_all(struct shard *shard)
{
    int64_t soonest_ms = NEVER_MS;
    struct session *next;
    for (struct session *session = TAILQ_FIRST(&shard->busy_sessions); session != NULL;
         session = next) {
        connection_flush(&session->connection, shard->now_ms, shard->host->sink);
        int64_t due_ms = connection_due_ms(&session->connection);
        soonest_ms = MIN(soonest_ms, MAX(due_ms, shard->now_ms + 1));

        next = TAILQ_NEXT(session, busy_link);
        set_busy(shard, session, due_ms != NEVER_MS);

        /* A departure is news for others, which the next advance sends. */
        int players_before = shard->player_count;
        free_if_over(shard, session);
        soonest_ms = shard->player_count != players_before ? shard->now_ms : soonest_ms;
    }
    return soonest_ms;
}

void session_sweep(struct shard *shard)
{
    struct session *next;
    for (struct session *session = TAILQ_FIRST(&shard->sessions); session != NULL; session = next) {
        next = TAILQ_NEXT(session, link);
        if (session->lent_to == NULL) {
            free_if_over(shard, session);
        }
    }
}
