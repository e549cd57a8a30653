/* This shard's durable copy of the cluster's log. A change takes effect on its own shard at once,
 * and on the others when they have it in their logs. On the store thread. */
#pragma once

#include "shardd/cluster/log/entry.h"
#include "shardd/cluster/log/news.h"

enum {
    UNDO_DEPTH = 10000
};

/* Whether the database has ever been in a cluster. */
bool cluster_log_is_kept(struct database *database);

/* Before the store starts. From now on each change also goes into the outbox, and so does whatever
 * is there already and hasn't. `rates_rounds` leaves ratings to the log. */
bool cluster_log_start(struct database *database, bool rates_rounds, struct error *error);

struct log_position cluster_log_position(struct database *database);

/* Appends the next entries after an index, for a shard that lacks them. */
void cluster_log_read(struct database *database, int64_t after, struct entries *entries);

/* In a transaction. False, at the first entry that doesn't follow from the last in the log. */
bool cluster_log_append(struct database *database, const struct entries *entries, int64_t now_s,
                        struct cluster_news *news);

/* In a transaction. Returns the last entry to the outbox, since the other shards have another at
 * its index. */
void cluster_log_take_back(struct database *database);
