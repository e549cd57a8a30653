/* Loads a land map, or generates a sea. Clients do the same from the seed, so the results are part
 * of the wire protocol: a different way of making maps needs a new option, not a change here. */
#pragma once

#include "room/sim/arena/terrain.h"

void terrain_generate(struct terrain *terrain, const struct ruleset *rules,
                      const struct game_options *options, uint32_t seed);

/* One part of that: the size, the spawn points and the islands, which are left unindexed. */
void terrain_generate_sea(struct terrain *terrain, const struct sea *sea,
                          const struct game_options *options);
