#include "shardd/sessions/session_send.h"

#include "base/text.h"
#include "shardd/sessions/loan.h"

enum {
    GOODBYE_LINGER_MS = 5000,
    BEHIND_BYTES = 4096,
};

void session_write(struct session *session, const struct encoded_message *encoded)
{
    if (session == NULL || session->stage == SESSION_CLOSING) {
        return;
    }

    if (session->loan.lent_to != NULL) {
        loan_forward(session, encoded->bytes, encoded->size);
    } else {
        connection_write(&session->connection, encoded->bytes, encoded->size);
        session_set_busy(session, true);
    }
}

void session_tell(struct session *session, enum message_type type, const void *body)
{
    struct encoded_message encoded;
    if (session != NULL && message_encode(&encoded, type, body)) {
        session_write(session, &encoded);
    }
}

void session_refuse_with(struct session *session, const struct refused *refused)
{
    if (session != NULL) {
        session->table->context->counters.refusals[refused->refusal]++;
        session_tell(session, MESSAGE_REFUSED, refused);
    }
}

void session_refuse(struct session *session, enum message_type request, enum refusal refusal)
{
    if (refusal != REFUSAL_NONE) {
        struct refused refused = {.refusal = refusal, .request = request};
        TEXT_COPY(refused.text, refusal_text(refusal));
        session_refuse_with(session, &refused);
    }
}

bool session_is_behind(const struct session *session)
{
    if (session->loan.lent_to != NULL) {
        return session->loan.is_recalled || !match_has_room_for_mail(session->loan.lent_to);
    }
    return session->connection.channel.outgoing.size > BEHIND_BYTES;
}

struct goodbye session_goodbye(enum refusal refusal)
{
    struct goodbye goodbye = {.refusal = refusal};
    TEXT_COPY(goodbye.text, refusal_text(refusal));
    return goodbye;
}

void session_dismiss_with(struct session *session, const struct goodbye *goodbye)
{
    struct context *context = session->table->context;
    context->counters.refusals[goodbye->refusal]++;
    session_tell(session, MESSAGE_GOODBYE, goodbye);

    session->stage = SESSION_CLOSING;
    session->deadline_ms = context->now_ms + GOODBYE_LINGER_MS;
    session_count_at(session, &session->address, false);
    loan_assign(session, NULL, 0);
}

void session_dismiss(struct session *session, enum refusal refusal)
{
    struct goodbye goodbye = session_goodbye(refusal);
    session_dismiss_with(session, &goodbye);
}
