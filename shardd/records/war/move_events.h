/* The events that a move of the war makes. */
#pragma once

#include "shardd/records/war/move_record.h"
#include "shardd/store/sql.h"

/* In a transaction. `map` is as the move left it. Only a shard's own move is for its webhook, so
 * that a cluster posts each once. */
void move_events_add(struct database *database, const struct move_record *record,
                     const struct war_map *map, enum war_effect effect, bool is_own);
