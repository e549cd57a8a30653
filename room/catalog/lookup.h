/* Finds what the rules describe by its id, in any case. */
#pragma once

#include "room/sim/arena/ruleset.h"

/* WEAPON_NONE, or -1, if there is none. */
weapon_id catalog_find_weapon(const struct ruleset *rules, const char *id);
int catalog_find_preset(const struct ruleset *rules, const char *id);
int catalog_find_faction(const struct ruleset *rules, const char *id);
int catalog_find_map(const struct ruleset *rules, const char *id);
