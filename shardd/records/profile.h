/* What anyone may know of a player's past. */
#pragma once

#include "proto/message.h"
#include "shardd/store/sql.h"

/* Leaves `person` alone. The favourite vehicle is given by its asset's id. */
void profile_read(struct database *database, int64_t id, struct player_profile *profile);
