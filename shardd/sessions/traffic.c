#include "shardd/sessions/traffic.h"

#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "shardd/sessions/loan.h"

static void open_session(struct sessions *sessions, const struct handshake_result *handshake)
{
    /* On the rare clash of ids the client hears nothing, and dials again. */
    if (sessions_find(sessions, handshake->id) != NULL) {
        return;
    }

    int64_t now_ms = sessions->context->now_ms;
    struct session *session = memory_new(1, sizeof *session);
    session->id = handshake->id;
    session->serial = handshake->serial;
    session->deadline_ms = now_ms + LOGIN_DEADLINE_MS;
    session->address = handshake->route.remote;
    session->credential.kind = CREDENTIAL_NATIVE;
    memcpy(session->credential.key, handshake->peer_key, KEY_SIZE);

    connection_init(&session->connection, ROLE_SHARD, handshake, now_ms);
    sessions_add(sessions, session);
}

/* Only for a session whose connection isn't lent. Returns whether a player has lost theirs. */
static bool free_if_over(struct sessions *sessions, struct session *session)
{
    const struct context *context = sessions->context;
    const struct connection *connection = &session->connection;
    bool overdue = session->stage != SESSION_PLAYING && context->now_ms >= session->deadline_ms;
    bool heard_goodbye =
        session->stage == SESSION_CLOSING && connection->channel.outgoing.size == 0;
    if (!overdue && !heard_goodbye && !connection_is_over(connection, context->now_ms)) {
        return false;
    }

    if (connection->broken) {
        connection_close(&session->connection, FAREWELL_BACKLOG, context->host->sink);
    }

    struct player *player = session->player;
    bool is_deliberate = connection->farewell == FAREWELL_LEAVING;
    int64_t heard_ms = connection->heard_ms;
    session_free(session);
    if (player != NULL) {
        sessions->events->take_departure(sessions->events, player, is_deliberate, heard_ms);
    }
    return player != NULL;
}

/* A request may start a match, which takes the connection and whatever it still holds. */
static void read_messages(struct sessions *sessions, struct session *session)
{
    const uint8_t *bytes;
    size_t size;
    struct message message;
    while (session->loan.lent_to == NULL && connection_peek(&session->connection, &bytes, &size)) {
        bool well_formed = message_decode(&message, bytes, size);
        channel_drop(&session->connection.channel);
        sessions->events->take_request(sessions->events, session, well_formed ? &message : NULL);
    }

    if (session->loan.lent_to == NULL) {
        session_set_busy(session, true);
        if (!connection_is_over(&session->connection, sessions->context->now_ms)) {
            loan_resume(session);
        }
    }
}

static void route(struct sessions *sessions, struct datagram *datagram)
{
    struct counters *counters = &sessions->context->counters;
    struct session *session = sessions_find(sessions, connection_id_from(datagram->bytes));
    struct payload ignored;

    if (session == NULL) {
        counters->stray_datagrams++;
    } else if (session->loan.lent_to != NULL) {
        if (!match_deliver(session->loan.lent_to, &session->loan.quota, datagram)) {
            counters->datagrams_over_quota++;
        }
    } else if (connection_open(&session->connection, datagram, &ignored)) {
        read_messages(sessions, session);
    } else {
        counters->unopened_datagrams++;
    }
}

void traffic_receive(struct sessions *sessions, struct datagram *datagram)
{
    struct handshake_result handshake;
    if (datagram_is_sealed(datagram)) {
        route(sessions, datagram);
    } else if (acceptor_receive(&sessions->acceptor, datagram, sessions->context->host->sink,
                                &handshake)) {
        open_session(sessions, &handshake);
    }
}

void traffic_take_mail(struct sessions *sessions, struct mail *mail)
{
    if (mail->kind == MAIL_STRAY) {
        route(sessions,
              &(struct datagram){mail->route, sessions->context->now_ms, mail->bytes, mail->size});
        return;
    }

    struct session *session = sessions_find(sessions, mail->connection_id);
    if (session == NULL || session->loan.lent_to != mail->match ||
        session->loan.epoch != mail->epoch) {
        return;
    }

    struct message message;
    switch (mail->kind) {
    case MAIL_RETURNED:
        loan_end(session);
        read_messages(sessions, session);
        break;
    case MAIL_SILENT:
        loan_recall(session);
        break;
    case MAIL_RECEIVED:
        sessions->events->take_request(sessions->events, session,
                                       message_decode(&message, mail->bytes, mail->size) ? &message
                                                                                         : NULL);
        break;
    default:
        break;
    }
}

int64_t traffic_flush(struct sessions *sessions)
{
    int64_t now_ms = sessions->context->now_ms;
    int64_t soonest_ms = NEVER_MS;
    struct session *next;
    for (struct session *session = TAILQ_FIRST(&sessions->busy); session != NULL; session = next) {
        connection_flush(&session->connection, now_ms, sessions->context->host->sink);
        int64_t due_ms = connection_due_ms(&session->connection);
        soonest_ms = MIN(soonest_ms, MAX(due_ms, now_ms + 1));

        next = TAILQ_NEXT(session, links.busy);
        session_set_busy(session, due_ms != NEVER_MS);

        /* A departure is news for others, which the next advance sends. */
        if (free_if_over(sessions, session)) {
            soonest_ms = now_ms;
        }
    }
    return soonest_ms;
}

void traffic_sweep(struct sessions *sessions)
{
    struct session *next;
    for (struct session *session = TAILQ_FIRST(&sessions->all); session != NULL; session = next) {
        next = TAILQ_NEXT(session, links.all);
        if (session->loan.lent_to == NULL) {
            free_if_over(sessions, session);
        }
    }

    acceptor_expire(&sessions->acceptor, sessions->context->now_ms);
    origins_sweep(&sessions->origins, sessions->context->now_ms);
}
