/* The war, for the pages that draw its map. */
#pragma once

#include "web/pages/site.h"

/* {campaign, season, has_begun, ends, sides, regions, leaders, map}, or NULL if the shard
 * has no war. `map` is the atlas's, and has its regions in the same order. */
json_t *war_model(struct site *site, const struct survey *survey);
