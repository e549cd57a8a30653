/* A player's part of a handover. */
#pragma once

#include "shardd/common/handover_records.h"
#include "shardd/players/player.h"

bool player_handover_save(struct player *player, struct buffer *state);

/* Returns a player with no location, or NULL if the record makes no sense. `location` gets theirs,
 * except that it is LOCATION_NONE for a room's member. */
struct player *player_handover_load(struct players *players, const struct record *record,
                                    enum location *location);

bool player_handover_load_relation(struct player *player, const struct record *record);
