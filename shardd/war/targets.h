/* Which region to fight for, where nobody has picked one. */
#pragma once

#include "shardd/war/war.h"

/* The enemy's weakest on the front, and of equals one beside `near`, which may be NO_REGION. With
 * `needs_crews` it is on land if any is, even if that is their own. NO_REGION if the map has no
 * front. */
int targets_choose(const struct war *war, int side, int near, bool needs_crews);

/* Whether those who have fought for it have reason to go on there. */
bool targets_is_open(const struct war *war, const struct stake *stake, bool has_attackers);
