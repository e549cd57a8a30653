/* This shard's durable copy of the cluster's log. A change takes effect on its own shard at once,
 * and on the others when they have it in their logs. On the store thread. */
#pragma once

#include "shardd/cluster/log/entry.h"
#include "shardd/cluster/log/news.h"

enum {
    UNDO_DEPTH = 10000
};

/* Whether the database has ever been in a cluster, or has changes waiting for one. */
bool cluster_log_is_kept(struct database *database);

/* Before the store starts. From now on each change also goes into the outbox, and so does whatever
 * is there already and hasn't. `rates_rounds` leaves ratings to the log. */
bool cluster_log_start(struct database *database, bool rates_rounds, struct error *error);

struct log_position cluster_log_position(struct database *database);
struct log_extent cluster_log_extent(struct database *database);

/* Appends the next entries after an index, for a shard that lacks them. All are folded, or none. */
void cluster_log_read(struct database *database, int64_t after, struct entries *entries);

enum append_result {
    APPEND_DONE,     /* or begun; the rest must be given again */
    APPEND_DIVERGES, /* an entry doesn't follow from the last in the log */
    APPEND_UNUSABLE, /* they are from a log that is compacted too far, or not far enough */
};

/* The rest are for a transaction. */
enum append_result cluster_log_append(struct database *database, const struct entries *entries,
                                      int64_t now_s, struct cluster_news *news);

/* Returns the last entry to the outbox, since the other shards have another at its index. False if
 * it has been folded, and so can't be. */
bool cluster_log_take_back(struct database *database);

/* Folds a slice of the entries up to an index. False if there were none left. */
bool cluster_log_fold(struct database *database, int64_t last_index);
