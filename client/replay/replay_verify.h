/* Checks a replay against the simulation. */
#pragma once

#include "client/replay/replay.h"

/* Plays the orders afresh, and checks every hash and every frame against that.
 * Returns how many hashes matched, or -1. */
int replay_verify(const struct replay *replay, struct error *error);
