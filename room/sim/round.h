/* The modes: when rounds begin and end, who returns, and who wins. */
#pragma once

#include "room/sim/step.h"

/* Begins the first round of a world whose vehicles have their presets, sides and crews. */
void round_begin_match(struct world *world, struct arena *arena, uint32_t map_seed,
                       uint64_t secret_seed);

/* Brings an absent vehicle into the present round. */
void round_admit(struct world *world, const struct arena *arena, int vehicle);

/* Those who would win a Standard round if it ended now. */
vehicle_set round_survivors(const struct world *world);

/* The last part of a step. */
void round_advance(struct step *step);
