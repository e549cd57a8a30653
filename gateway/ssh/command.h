/* What can follow `ssh name@host`. The words are only ever compared and sent to the shard as text.
 */
#pragma once

#include "gateway/ssh/session.h"

/* Runs what the peer asked for. Returns an exit status, or COMMAND_PLAYS with the
 * login's intent set. */
enum {
    COMMAND_PLAYS = -1
};
int command_run(struct session *session, FILE *out, FILE *err);
