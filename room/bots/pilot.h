/* A bot's helm. It picks the course that it would like, plays that course and its neighbours
 * forward for a second or two, and takes the one with the least danger. */
#pragma once

#include "room/bots/gunner.h"

void pilot_think(struct thought *thought, struct firing_plan plan);
