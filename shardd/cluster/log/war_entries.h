/* The entries that carry a war's moves. A move counts on its own shard at once, but only until the
 * log brings the next: then all that have no place are undone, and made again as they get theirs.
 */
#pragma once

#include "shardd/cluster/log/entry_kind.h"

extern const struct entry_kind war_move_entry;

/* What a season's moves are folded into: its last map, and those who did most. */
extern const struct entry_kind season_entry;
