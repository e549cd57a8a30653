/* An entry of the cluster's log: one change that every shard makes, in the order that all agree on.
 */
#pragma once

#include "shardd/cluster/log/position.h"

/* Its texts are passed on as they came, since a later version may have made it. */
struct entry {
    char *id;
    char *kind;    /* "" for one that does nothing */
    char *subject; /* a player's uid, a sanction's target, or "" */
    char *body;    /* JSON */

    /* Zeros while it is in the outbox. */
    struct log_position position;
    char chain_before[CHAIN_SIZE];

    /* Those of the log that it came from, if it had been folded there, or else zeros. */
    int64_t horizon;
    int64_t floor;
};

struct entries {
    struct entry *all;
    int count;
};

/* Copies the texts. */
struct entry *entries_append(struct entries *entries, const char *id, const char *kind,
                             const char *subject, const char *body);

/* Leaves it empty. */
void entries_free(struct entries *entries);
