/* What a shard needs from the machine in order to play. The daemon gives it the real things, and a
 * test simulated ones. */
#pragma once

#include "room/match/match.h"

/* Running totals of processor time. */
struct host_usage {
    int cores; /* that the shard may run on */
    int64_t used_ns;
    int64_t idle_ns; /* of those cores, when nothing wanted them */
    bool knows_idle;
};

/* What came of a post to the webhook. */
struct post_answer {
    int status;          /* HTTP's, or 0 if none came */
    const char *failure; /* if so, why; a literal */
    int64_t retry_after_ms;
};

struct host {
    struct sink *sink;

    /* Has the match ticked from now on. Returns a handle, or NULL if it can't. */
    void *(*run_match)(struct host *host, struct match *match, int number);
    void (*join_match)(struct host *host, void *runner);

    /* Begins to post some JSON, unless it can't. The answer goes to the shard's herald later. */
    bool (*post)(struct host *host, const char *url, const char *body);

    int64_t (*wall_s)(struct host *host);
    void (*read_usage)(struct host *host, struct host_usage *usage);

    /* Lets the store work for a moment, and returns the time. */
    int64_t (*await_store)(struct host *host);
};
