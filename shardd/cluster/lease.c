#include "shardd/cluster/lease.h"

#include <sodium.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"

enum {
    RETRY_MS = 250,
    LOOK_EVERY_MS = 50,
    KNOWN_PATIENCE_MS = 1500,
    /* Longer than a dead shard's leases last. */
    PATIENCE_MS = 15000,
};

enum lease_stage {
    LEASE_DUE,
    LEASE_ASKED,
    LEASE_CATCHING_UP,
    LEASE_DECIDED
};

struct lease {
    TAILQ_ENTRY(lease) link;
    struct leases *leases;
    enum lease_stage stage;
    enum name_use use;
    uint32_t session_id;
    struct lease_question question;
    bool insists;
    int64_t began_ms;
    int64_t due_ms;
    int64_t head; /* of the cluster's log, when the lease was granted */

    struct verdict verdict;
    void (*take_verdict)(void *context, const struct verdict *verdict); /* NULL once called */
    void *context;
};

void leases_ask(struct leases *leases, const struct lease_request *request)
{
    struct lease *lease = memory_new(1, sizeof *lease);
    *lease = (struct lease){.leases = leases,
                            .use = NAME_WANTED,
                            .session_id = request->session_id,
                            .question = {leases->membership->id, held_names_hash(request->folded)},
                            .insists = request->insists,
                            .began_ms = leases->membership->context->now_ms,
                            .take_verdict = request->take_verdict,
                            .context = request->context};
    memcpy(lease->question.key, request->key, KEY_SIZE);
    memcpy(lease->question.ticket, request->ticket, TICKET_SIZE);

    held_names_count(leases->names, &lease->question.name, lease->use, 1);
    TAILQ_INSERT_TAIL(&leases->all, lease, link);
}

static void decide(struct lease *lease, enum clearance clearance)
{
    if (lease->stage != LEASE_ASKED) {
        lease->stage = LEASE_DECIDED;
    }
    if (lease->take_verdict != NULL) {
        lease->verdict.clearance = clearance;
        lease->take_verdict(lease->context, &lease->verdict);
        lease->take_verdict = NULL;
    }
}

static void take_grant(struct lease *lease, int64_t head)
{
    struct leases *leases = lease->leases;
    held_names_count(leases->names, &lease->question.name, NAME_LEASED, 1);
    held_names_count(leases->names, &lease->question.name, lease->use, -1);
    lease->use = NAME_LEASED;
    lease->head = head;
    if (head > leases->membership->position.index) {
        leases->membership->sync_due_ms = 0;
    }
}

static void take_answer(void *context, const char *text)
{
    struct lease *lease = context;
    int64_t now_ms = lease->leases->membership->context->now_ms;
    bool has_ticket = !sodium_is_zero(lease->question.ticket, TICKET_SIZE);
    struct lease_answer answer;
    redis_messages_read_lease(text, &answer);

    lease->verdict.asks_again = answer.asks_again;
    TEXT_COPY(lease->verdict.holder, answer.holder);
    lease->due_ms = now_ms + (has_ticket ? LOOK_EVERY_MS : RETRY_MS);
    lease->stage = answer.is_granted ? LEASE_CATCHING_UP : LEASE_DUE;
    if (answer.is_granted) {
        take_grant(lease, answer.head);
    }

    /* A ticket may still be on its way to Redis, and so may the holder's claim. */
    bool awaits_news =
        (has_ticket || lease->insists) && now_ms - lease->began_ms < KNOWN_PATIENCE_MS;
    if (answer.holder[0] != '\0' && !awaits_news && answer.holder_age_ms < HEALTHY_AGE_MS) {
        decide(lease, CLEARANCE_ELSEWHERE);
    }
}

static int patience_ms(const struct lease *lease, bool is_open)
{
    if (lease->insists || (is_open && lease->verdict.holder[0] != '\0')) {
        return PATIENCE_MS;
    }
    return is_open ? KNOWN_PATIENCE_MS : 0;
}

static void advance(struct lease *lease)
{
    const struct membership *membership = lease->leases->membership;
    int64_t now_ms = membership->context->now_ms;
    bool is_open = membership->state == CLUSTER_OPEN;

    if (lease->stage == LEASE_CATCHING_UP && membership->position.index >= lease->head) {
        decide(lease, is_open ? CLEARANCE_FULL : CLEARANCE_KNOWN_ONLY);
    } else if (now_ms - lease->began_ms >= patience_ms(lease, is_open)) {
        decide(lease, CLEARANCE_KNOWN_ONLY);
    } else if (lease->stage == LEASE_DUE && is_open && now_ms >= lease->due_ms) {
        lease->stage = LEASE_ASKED;
        redis_messages_ask_lease(membership->redis, &lease->question, take_answer, lease);
    }
}

/* A lease that Redis has yet to answer is freed later, since the answer refers to it. */
static void end(struct leases *leases, struct lease *lease)
{
    decide(lease, CLEARANCE_CANCELLED);
    if (lease->stage != LEASE_ASKED) {
        held_names_count(leases->names, &lease->question.name, lease->use, -1);
        TAILQ_REMOVE(&leases->all, lease, link);
        free(lease);
    }
}

int64_t leases_advance(struct leases *leases)
{
    struct cluster_events *events = leases->membership->events;
    struct lease *next;
    for (struct lease *lease = TAILQ_FIRST(&leases->all); lease != NULL; lease = next) {
        next = TAILQ_NEXT(lease, link);
        if (!events->is_logging_in(events, lease->session_id)) {
            end(leases, lease);
        } else if (lease->take_verdict != NULL) {
            advance(lease);
        }
    }
    return TAILQ_EMPTY(&leases->all) ? NEVER_MS
                                     : leases->membership->context->now_ms + LOOK_EVERY_MS;
}

void leases_cancel_all(struct leases *leases)
{
    struct lease *next;
    for (struct lease *lease = TAILQ_FIRST(&leases->all); lease != NULL; lease = next) {
        next = TAILQ_NEXT(lease, link);
        end(leases, lease);
    }
}
