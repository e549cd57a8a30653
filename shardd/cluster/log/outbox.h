/* What has happened on this shard, until it comes back from Redis with its index in the log. On the
 * store thread. */
#pragma once

#include "shardd/cluster/log/entry.h"
#include "shardd/store/sql.h"

enum {
    MAX_SENT_ENTRIES = 200
};

/* Begins a statement that adds entries. What follows it selects each one's subject and body. */
#define OUTBOX_ADD(kind) "INSERT INTO cluster_outbox (kind, subject, body) SELECT '" kind "', "

/* Appends the next entries after `*sequence`, which it moves on. */
void outbox_read(struct database *database, int64_t *sequence, struct entries *entries);
int64_t outbox_count(struct database *database);
void outbox_remove(struct database *database, const char *id);

/* Puts an entry of the log back, in front of the rest. */
void outbox_take_back(struct database *database, int64_t index);

/* Whether this is an entry of the outbox that a later one there replaces. To apply it when it comes
 * back would undo that one. */
bool outbox_has_successor(struct database *database, const char *id);
