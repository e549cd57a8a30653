/* Where a bot is wanted: at a commander's waypoint, or else in one of Conquest's zones. */
#pragma once

#include "room/bots/thought.h"

/* Its radius is 0 if there is none. */
struct circle errand_choose(struct thought *thought);
