/* The names to show for the ids that the stats keep. */
#pragma once

#include <jansson.h>

#include "room/sim/arena/ruleset.h"

/* Turns the id under `key` into the name of that weapon, vehicle, map or faction. One that the
 * assets no longer have stays as it is, and "unknown" and "none" are taken out. */
void asset_names_show(const struct ruleset *rules, const char *kind, json_t *row, const char *key);
