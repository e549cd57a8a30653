/* The seats that a lobby gives out by itself, to those who don't choose their own. */
#pragma once

#include "room/lobby/lobby_state.h"

/* Does nothing where people choose. The size must hold everyone. */
void seating_seat_everyone(struct lobby *lobby);

/* So that a preset is ready to start. People can still move, and choose other vehicles. */
void seating_seat_the_unseated(struct lobby *lobby);

/* The same, and those for whom no vehicle is left join the crews that have a free seat. */
void seating_fill_crews(struct lobby *lobby);

/* A running match seats its latecomers itself, and the lobby's note of their seats is only a guess.
 * This gives everyone a seat of their own that their vehicle has, or else none. */
void seating_mend_crews(struct lobby *lobby);

/* Whoever's driver has gone takes the controls. */
void seating_replace_drivers(struct lobby *lobby);
