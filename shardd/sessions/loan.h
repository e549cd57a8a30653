/* Lending a session's connection to a match's thread, and getting it back. Each takes one message,
 * and only the main loop starts either. */
#pragma once

#include "shardd/sessions/session.h"

/* Says which match it belongs in, if any, and starts it on its way. A session may be NULL. */
void loan_assign(struct session *session, struct match *match, member_id member);

/* Lends it, if it is back and belongs in a match. */
void loan_resume(struct session *session);

/* Asks for it back. If it still belongs there, it is then lent again and introduced afresh. */
void loan_recall(struct session *session);

/* The match has given it back. What was written meanwhile goes onto its channel. */
void loan_end(struct session *session);

/* For a message to a connection that is out. */
void loan_forward(struct session *session, const uint8_t *bytes, size_t size);
