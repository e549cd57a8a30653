#include "shardd/sessions/loan.h"

#include <stdlib.h>

static void post(const struct session *session, struct mail header, const void *bytes, size_t size)
{
    header.connection_id = session->id;
    header.epoch = session->loan.epoch;
    match_post(session->loan.lent_to, &header, bytes, size);
}

void loan_assign(struct session *session, struct match *match, member_id member)
{
    if (session == NULL) {
        return;
    }

    session->loan.wanted = match;
    session->loan.member = member;
    if (session->loan.lent_to != match) {
        loan_recall(session);
    }
    loan_resume(session);
}

void loan_resume(struct session *session)
{
    struct loan *loan = &session->loan;
    if (loan->lent_to != NULL || loan->wanted == NULL) {
        return;
    }

    session_set_busy(session, false);
    loan->lent_to = loan->wanted;
    loan->epoch++;
    loan->quota = (struct mailbox_quota){0};
    post(session,
         (struct mail){.kind = MAIL_LEND,
                       .member = loan->member,
                       .revision = (uint8_t)session->revision,
                       .connection = &session->connection},
         NULL, 0);
}

void loan_recall(struct session *session)
{
    if (session->loan.lent_to != NULL && !session->loan.is_recalled) {
        session->loan.is_recalled = true;
        post(session, (struct mail){.kind = MAIL_RECALL}, NULL, 0);
    }
}

void loan_end(struct session *session)
{
    session->loan.lent_to = NULL;
    session->loan.is_recalled = false;
    for (struct queue_item *item = queue_take(&session->loan.held); item != NULL;) {
        struct mail *mail = CONTAINER_OF(item, struct mail, item);
        item = item->next;
        connection_write(&session->connection, mail->bytes, mail->size);
        free(mail);
    }
}

void loan_forward(struct session *session, const uint8_t *bytes, size_t size)
{
    struct mail header = {.kind = MAIL_SEND};
    if (session->loan.is_recalled) {
        queue_push(&session->loan.held, &mail_new(&header, bytes, size)->item);
    } else {
        post(session, header, bytes, size);
    }
}
