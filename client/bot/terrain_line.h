/* The `terrain` line. The sea is given as tiles too, so that one way of steering does for both. */
#pragma once

#include <jansson.h>

#include "room/sim/world.h"

json_t *terrain_line(const struct arena *arena, int round);
