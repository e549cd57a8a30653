/* The questions that a remote player can put to the shard without playing, answered as JSON. */
#pragma once

#include <jansson.h>

#include "gateway/hosting/inquiry.h"

enum query_kind {
    QUERY_NONE,
    QUERY_STATS,
    QUERY_TOP,
    QUERY_ROOMS,
    QUERY_WHO,
    QUERY_WAR,
    QUERY_EXPORT,
    QUERY_FORGET,
    QUERY_KIND_COUNT
};

enum query_outcome {
    QUERY_WAITING,
    QUERY_ANSWERED,
    QUERY_FAILED,
    QUERY_MISUSED,
};

struct query {
    enum query_kind kind;
    const char *argument;
    const char *own_name;
    struct inquiry inquiry;
    int questions_asked;
    json_t *answer;
    json_t *running_matches; /* which follow the open rooms in the answer */
    struct error error;
};

/* The login and the argument must outlast it. The asker is woken when there is news. */
struct query *query_start(struct hosting *hosting, enum query_kind kind, const char *argument,
                          const struct client_config *login, struct task *asker);

/* Once it is no longer waiting, it has an answer or an error. */
enum query_outcome query_advance(struct query *query);

/* Takes NULL too. */
void query_free(struct query *query);
