/* A digest of a world, the same on every machine, by which replays are checked. */
#pragma once

#include "room/sim/world.h"

uint64_t world_hash(const struct world *world);
