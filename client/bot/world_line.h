/* The `world` line: the predicted world, which holds only what the shard lets this seat see. */
#pragma once

#include <jansson.h>

#include "client/match/play_state.h"

json_t *world_line(const struct play *play);
