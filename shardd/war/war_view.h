/* The war as clients are told of it. */
#pragma once

#include "shardd/war/war.h"

/* All but who is fighting where, what is left of the season, and the player's own side. It sets
 * every byte, so that two can be compared. */
void war_view_describe(const struct war *war, struct war_view *view);

/* Sets what is left of the season, which for one that has yet to begin is all of it. */
void war_view_set_clock(const struct war *war, struct war_view *view);
