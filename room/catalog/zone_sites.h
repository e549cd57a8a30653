/* Zones for a map whose file has none: three in a row across the middle, each as far to drive from
 * one side as from the other. Clients work out the same, so the results never change. */
#pragma once

#include "room/sim/arena/ruleset.h"

void zone_sites_choose(struct land_map *map);
