/* The look of a land map: meadows, roads, ponds, woods, walls and houses, lit from the top left.
 * Its colours are dull, so that the vehicles stand out. */
#pragma once

#include "gfx-client/draw/display.h"
#include "gfx-client/draw/roads.h"

/* `pixel` is how many units one covers. */
colour land_paint(const struct land_map *land, const struct roads *roads, struct spot spot,
                  float pixel);
