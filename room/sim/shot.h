/* Weapons in flight or lying in wait. Every weapon is a projectile. */
#pragma once

#include "room/sim/step_state.h"

/* Where a mount's muzzle is and where it points. */
struct spawn_point shot_muzzle(const struct arena *arena, const struct vehicle *vehicle, int mount);

/* Launches whatever the mount holds. */
void shot_launch(struct step *step, int owner, int mount, player_index player);

/* `moved` is how far each vehicle has moved during this tick. */
void shot_move_all(struct step *step, const struct point moved[MAX_VEHICLES]);
void shot_remove_owned(struct world *world, int owner);
