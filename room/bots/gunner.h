/* A bot's weapons: what to load, where to aim and when to fire. It judges weapons by what they do
 * and never by name, so it can use whatever a shard adds. */
#pragma once

#include "room/bots/thought.h"

/* Where the gunner would like the hull to point. */
struct firing_plan {
    bool wants_heading;
    int32_t heading;
};

struct firing_plan gunner_think(struct thought *thought);
