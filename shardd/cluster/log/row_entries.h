/* The entries that carry the rows of shared_tables.c. */
#pragma once

#include "shardd/cluster/log/entry_kind.h"

extern const struct entry_kind row_entry;
extern const struct entry_kind row_gone_entry;
