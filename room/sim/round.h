/* Begins and ends rounds, and respawns vehicles, by the rules of the match's mode. */
#pragma once

#include "room/sim/step_state.h"

/* Begins the first round of a world whose vehicles have their presets, sides and crews. */
void round_begin_match(struct world *world, struct arena *arena, uint32_t map_seed,
                       uint64_t secret_seed);

/* Brings an absent vehicle into the present round. */
void round_admit(struct world *world, const struct arena *arena, int vehicle);

/* Ends the round after so many ticks, unless it is ending already. */
void round_call_off(struct world *world, int32_t ticks);

/* The last part of a step. */
void round_advance(struct step *step);
