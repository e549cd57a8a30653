/* Loads a land map, or generates a sea. Clients do the same from the seed, so the results are part
 * of the wire protocol: a different way of making maps needs a new option, not a change here. */
#pragma once

#include "room/sim/terrain.h"

void terrain_generate(struct terrain *terrain, const struct ruleset *rules,
                      const struct game_options *options, uint32_t seed);
