/* Gets a bot away from wherever it has stayed too long: an edge, a corner, or another hull. */
#pragma once

#include "room/bots/thought.h"

struct escape {
    int32_t heading;
    int32_t speed;
};

/* For each thought of one that steers. Returns whether it should be escaping, and if so how. */
bool escape_is_needed(struct thought *thought, struct escape *escape);
