/* The entry for a round's result. Totals count on the round's own shard at once, but ratings depend
 * on the order of rounds, so everywhere they wait until the entry is in the log. */
#pragma once

#include "shardd/cluster/log/entry_kind.h"

extern const struct entry_kind round_entry;
