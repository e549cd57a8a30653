/* How a homing weapon or an ambush steers, and how a decoy fools it. */
#pragma once

#include "room/sim/step_state.h"

/* For one tick of a guided shot. Returns false if it has run into a decoy. */
bool guidance_steer(const struct step *step, struct shot *shot);
