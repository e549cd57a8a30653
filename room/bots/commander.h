/* A bot in a seat that marks, and that may have smoke or artillery to call. It names no waypoints,
 * since those would send its whole side about. */
#pragma once

#include "room/bots/thought.h"

void commander_think(struct thought *thought);
