/* The `rules` line: the shard's vehicles and weapons, as a room's settings tune them. */
#pragma once

#include <jansson.h>

#include "proto/message.h"
#include "room/sim/arena/ruleset.h"

json_t *rules_line(const struct ruleset *rules, const struct room_settings *settings);
