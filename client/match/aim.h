/* The help that a player gets in aiming, since keys are coarser than a gun. */
#pragma once

#include "room/sim/world.h"

/* How far to lay a shot off its mount's line, within the mount's slack, to meet the enemy who is
 * nearest to that line. 0 if none is near it. */
int32_t aim_deflection(const struct arena *arena, const struct world *world,
                       const struct vehicle *own, int mount);

/* The enemy in the crew's own sight that is nearest a place, or -1. One that is marked already
 * comes last. */
int aim_next_mark(const struct arena *arena, const struct world *world, const struct vehicle *own,
                  struct point near);
