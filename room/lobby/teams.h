/* Shares a lobby's crews out between two sides: people as evenly as can be, and then ratings. */
#pragma once

#include "room/lobby/lobby_state.h"

/* A crew stays together and keeps its vehicle, except that a party takes fewer vehicles if it
 * shares them, or if it would not fit on one side. A party that still doesn't fit is split. */
void teams_even_out(struct lobby *lobby);
