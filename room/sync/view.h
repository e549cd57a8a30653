/* A view is the world as one player may know it. Snapshots and bots get only views, so what isn't
 * in one can't leak. */
#pragma once

#include "room/sim/sight.h"

/* Beyond any screen that shows the viewer's own vehicle. Far vehicles are sent less often, and far
 * shots not at all, where sight is limited. */
enum {
    FAR_DISTANCE = 1150 * UNIT
};

/* `sight` is a survey of this world, or NULL where everyone sees everything. */
void view_build(struct world *view, const struct world *world, const struct sight *sight,
                player_index viewer);

/* Only what every player knows, where everyone sees everything. */
void view_build_public(struct world *view, const struct world *world);

/* Whether a view from the network is safe to step and draw with these rules. */
bool view_is_sane(const struct world *view, const struct ruleset *rules);
