/* Shares a lobby's crews out between two sides: people as evenly as can be, and then ratings. */
#pragma once

#include "room/lobby/lobby_state.h"

/* A crew stays together, and keeps its vehicle. */
void teams_even_out(struct lobby *lobby);
