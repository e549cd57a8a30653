/* What each player hears of the shard, as one line of JSON an event, for scripts that kill it. */
#pragma once

#include <stdio.h>

#include "client/session/client.h"

/* What has been written of one client. Zero it when the client is opened. */
struct trace_marks {
    int logins;
    int rounds_saved;
    bool awaits_play; /* since its last login */
};

/* Writes what is new. `file` may be NULL. */
void trace_client(FILE *file, struct trace_marks *marks, const struct client *client);
