/* Keeps the log from growing with history. On the store thread.
 *
 * Old entries are first folded: rounds become totals, and what a later entry replaces is blanked.
 * A blank entry keeps its id and chain, by which a returning shard finds where it left off and
 * which of its changes got through. Once no shard can need those, it is deleted. */
#pragma once

#include "shardd/cluster/log/entry.h"
#include "shardd/store/sql.h"

struct log_retention {
    int64_t whole_entries; /* the last so many are never folded, since they may be taken back */
    int64_t whole_s;       /* nor are those of this long */
    int64_t absence_s;     /* a shard whose mark is older is no longer waited for */
};

extern const struct log_retention usual_log_retention;

/* In a transaction, on a log that is level with the cluster's. Does one slice, and returns whether
 * there is more. */
bool compaction_advance(struct database *database, const struct log_retention *retention,
                        const char *shard_id, int64_t now_s);
