/* The workers: starting them, giving them connections, and replacing one that dies or sticks. */
#pragma once

#include "gateway/supervisor/admission.h"
#include "gateway/worker/control.h"

struct pool_worker {
    struct pool *pool;
    pid_t pid;
    struct control control; /* closed while the place is empty */
    bool is_ready;
    int unanswered_pings;
    struct hosting_figures figures; /* as of its last pong */
};

struct pool {
    struct gateway *gateway;
    struct event_base *loop;
    struct admission *admission;
    struct pool_worker *workers;
    int size;
    struct event *on_second;

    int64_t losses;
    struct hosting_figures of_the_lost; /* their totals */
};

/* Waits until every worker is ready, or for a few seconds. Close it even after a failure. */
bool pool_open(struct pool *pool, struct gateway *gateway, struct event_base *loop,
               struct admission *admission, struct error *error);

/* With `ends_games`, waits for the workers to end. Otherwise they stay while they have players. */
void pool_close(struct pool *pool, bool ends_games);

/* Gives a copy of the descriptor to the worker with the fewest connections. */
bool pool_serve(struct pool *pool, int fd, const struct arrival *arrival);

/* After SIGCHLD. */
void pool_reap(struct pool *pool);

int pool_count_running(const struct pool *pool);

/* Up to a second old. */
struct hosting_figures pool_figures(const struct pool *pool);
