#include "shardd/sessions/session.h"

#include <limits.h>
#include <stdlib.h>

#include "base/clock.h"
#include "room/match/mail.h"

/* Connections that have yet to log in, or are being told why they can't. */
enum {
    MAX_ANONYMOUS = 4096,
    MAX_ANONYMOUS_PER_ORIGIN = 64,
};

static bool may_begin_handshake(struct acceptor *acceptor, const struct address *from,
                                int64_t now_ms)
{
    struct sessions *sessions = CONTAINER_OF(acceptor, struct sessions, acceptor);

    /* Even a login that is refused costs a key exchange, on the loop that carries all orders. */
    const struct rate *rate = load_is_strained(&sessions->context->load) ? &rate_strained_handshakes
                                                                         : &rate_shard_handshakes;
    if (sessions->anonymous_count >= MAX_ANONYMOUS ||
        !allowance_spend(&sessions->handshakes, rate, now_ms)) {
        return false;
    }
    if (sessions->context->settings.max_per_address == 0) {
        return true;
    }

    struct origin *origin = origins_get(&sessions->origins, from);
    if (origin->anonymous < MAX_ANONYMOUS_PER_ORIGIN &&
        allowance_spend(&origin->handshakes, &rate_origin_handshakes, now_ms)) {
        return true;
    }

    /* One noisy address must not use up everyone's share. */
    allowance_refund(&sessions->handshakes, rate);
    return false;
}

void sessions_init(struct sessions *sessions, struct context *context,
                   struct session_events *events, const struct key_pair *key)
{
    sessions->context = context;
    sessions->events = events;
    acceptor_init(&sessions->acceptor, key);
    sessions->acceptor.may_begin = may_begin_handshake;
    TAILQ_INIT(&sessions->all);
    TAILQ_INIT(&sessions->busy);
}

void sessions_destroy(struct sessions *sessions)
{
    sessions_free_all(sessions);
    acceptor_destroy(&sessions->acceptor);
    origins_sweep(&sessions->origins, NEVER_MS);
}

static size_t bucket_of(uint32_t id)
{
    return (id >> 8) % SESSION_BUCKETS;
}

struct session *sessions_find(const struct sessions *sessions, uint32_t id)
{
    struct session *session;
    LIST_FOREACH (session, &sessions->buckets[bucket_of(id)], links.bucket) {
        if (session->id == id) {
            return session;
        }
    }
    return NULL;
}

static void adjust_counts(const struct session *session, int change)
{
    if (session->counts_as_player) {
        session->origin->players += change;
    } else {
        session->origin->anonymous += change;
        session->table->anonymous_count += change;
    }
}

void session_count_at(struct session *session, const struct address *address, bool as_player)
{
    if (session->origin != NULL) {
        adjust_counts(session, -1);
    }
    session->address = *address;
    session->origin = origins_get(&session->table->origins, address);
    session->counts_as_player = as_player;
    adjust_counts(session, 1);
}

void session_set_busy(struct session *session, bool is_busy)
{
    if (is_busy && !session->links.is_busy) {
        TAILQ_INSERT_TAIL(&session->table->busy, session, links.busy);
    } else if (!is_busy && session->links.is_busy) {
        TAILQ_REMOVE(&session->table->busy, session, links.busy);
    }
    session->links.is_busy = is_busy;
}

void sessions_add(struct sessions *sessions, struct session *session)
{
    session->table = sessions;
    queue_init(&session->loan.held, INT_MAX, false);
    session_count_at(session, &session->address, session->counts_as_player);
    LIST_INSERT_HEAD(&sessions->buckets[bucket_of(session->id)], session, links.bucket);
    TAILQ_INSERT_TAIL(&sessions->all, session, links.all);
    session_set_busy(session, true);
}

void session_free(struct session *session)
{
    session_set_busy(session, false);
    adjust_counts(session, -1);
    LIST_REMOVE(session, links.bucket);
    TAILQ_REMOVE(&session->table->all, session, links.all);
    connection_destroy(&session->connection);
    mail_discard_all(&session->loan.held);
    queue_destroy(&session->loan.held);
    free(session);
}

void sessions_free_all(struct sessions *sessions)
{
    struct session *next;
    for (struct session *session = TAILQ_FIRST(&sessions->all); session != NULL; session = next) {
        next = TAILQ_NEXT(session, links.all);
        session_free(session);
    }
}
