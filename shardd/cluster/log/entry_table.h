/* Every kind of entry, and erasure, which concerns them all. A new thing to share is a kind of
 * change in records/change.h, and a row here. On the store thread, in a transaction. */
#pragma once

#include "shardd/cluster/log/entry_kind.h"

void entry_table_encode(struct database *database, const struct change *change);

/* A kind from a later version does nothing. */
void entry_table_apply(const struct application *application);

/* Applies those that this shard logged unread, while it ran the first release. */
void entry_table_catch_up(struct database *database);

void entry_table_undo(struct database *database, const char *kind, int64_t index);
void entry_table_fold(struct database *database, const struct entry *entry);
