/* Which requests a client may make in which state, and how the others are refused. The shard checks
 * against this table, and the protocol's reference is printed from it. */
#pragma once

#include "proto/message.h"
#include "proto/refusal.h"

/* Where a connection stands, as the shard sees it. Each has the words that end "... is not valid".
 */
#define REQUEST_STATES(X)                            \
    X(GREETING, "before a login")                    \
    X(QUERYING, "in a query")                        \
    X(LOGGING_IN, "while a login awaits its answer") \
    X(HALL, "on the shard screen")                   \
    X(LOBBY, "in a lobby")                           \
    X(MATCH, "in a match")                           \
    X(WATCHING, "while watching")

enum request_state {
#define X(name, words) STATE_##name,
    REQUEST_STATES(X)
#undef X
    STATE_COUNT
};

/* REFUSAL_NONE if the request is valid there. A message that only a shard sends never is. */
enum refusal request_state_check(enum request_state state, enum message_type request);

/* Fills in what a client is told, if the check fails. */
void request_state_explain(enum request_state state, enum message_type request,
                           struct refused *refused);

/* Such as "LOGGING_IN", and "while a login awaits its answer". */
const char *request_state_name(enum request_state state);
const char *request_state_words(enum request_state state);
