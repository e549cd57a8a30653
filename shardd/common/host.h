/* What a shard needs from the machine in order to play. The daemon gives it the real things, and a
 * test simulated ones. */
#pragma once

#include "room/match/match.h"

struct host {
    struct sink *sink;

    /* Has the match ticked from now on. Returns a handle, or NULL if it can't. */
    void *(*run_match)(struct host *host, struct match *match, int number);
    void (*join_match)(struct host *host, void *runner);

    int64_t (*wall_s)(struct host *host);

    /* Lets the store work for a moment, and returns the time. */
    int64_t (*await_store)(struct host *host);
};
