/* A view is the world as one player may know it. Snapshots and bots get only views, so what isn't
 * in one can't leak. */
#pragma once

#include "room/sim/world.h"

void view_build(struct world *view, const struct world *world, player_index viewer);

/* Whether a view from the network is safe to step and draw with these rules. */
bool view_is_sane(const struct world *view, const struct ruleset *rules);
