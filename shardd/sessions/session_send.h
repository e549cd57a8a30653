/* What the shard says to a session: messages, refusals and goodbyes. */
#pragma once

#include "shardd/sessions/session.h"

/* These do nothing for a NULL session, which is that of a player whose seat is held. */
void session_write(struct session *session, const struct encoded_message *encoded);
void session_tell(struct session *session, enum message_type type, const void *body);

/* Tells it why a request changed nothing, unless that is REFUSAL_NONE. `request` is MESSAGE_UNKNOWN
 * for what answers none. */
void session_refuse(struct session *session, enum message_type request, enum refusal refusal);
void session_refuse_with(struct session *session, const struct refused *refused);

/* Whether it has so much unread that updates, which later ones replace anyway, should wait. */
bool session_is_behind(const struct session *session);

/* With the refusal's usual words. */
struct goodbye session_goodbye(enum refusal refusal);

/* For one without a player. It is freed once the goodbye has been heard. */
void session_dismiss(struct session *session, enum refusal refusal);
void session_dismiss_with(struct session *session, const struct goodbye *goodbye);
