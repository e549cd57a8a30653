/* Erases a player from the database, the replays and this shard's copy of the cluster's log. */
#pragma once

#include "shardd/store/sql.h"

/* In a transaction, whose job should also scrub. A ban or mute outlives it, without the name. */
void erasure_erase_player(struct database *database, int64_t id, int64_t now_s);

/* Only the log and the outbox, for a player who may have gone already. */
void erasure_blank_entries(struct database *database, const char *uid);
