/* Erases a player from the database and the replays. */
#pragma once

#include "shardd/store/sql.h"

/* In a transaction, whose job should also scrub. A ban or mute outlives it, without the name. */
void erasure_erase_player(struct database *database, int64_t id, int64_t now_s);
