/* What a weapon does to the hull that it hits, and to those within its blast. */
#pragma once

#include "room/sim/step_state.h"

/* The percent of a weapon's damage, in hundredths, that gets through a preset's armour when it
 * arrives `turn` away from the hull's heading. */
int32_t damage_through_armour(const struct preset *preset, const struct weapon *weapon,
                              int32_t turn);

/* For a shot that has just ended, on a hull or with NOBODY for `victim` anywhere else. */
void damage_burst(struct step *step, const struct shot *shot, vehicle_index victim);
