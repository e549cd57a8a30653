/* The entries that carry the rows of shared_tables.c. */
#pragma once

#include "shardd/cluster/log/entry_kind.h"

extern const struct entry_kind row_entry;
extern const struct entry_kind row_gone_entry;

/* Applies those that this shard logged while it ran the first release. */
void row_entries_catch_up(struct database *database);
