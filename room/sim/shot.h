/* Weapons in flight or lying in wait. Every weapon is a projectile. */
#pragma once

#include "room/sim/step_state.h"

/* Where a mount's muzzle is and where it points. */
struct spawn_point shot_muzzle(const struct arena *arena, const struct vehicle *vehicle, int mount);

/* As near to the wanted place as a called weapon reaches. */
struct point shot_called_place(const struct weapon *weapon, struct point from, struct point wanted);

struct firing {
    int mount;
    player_index player;
    int32_t deflection; /* of a fired weapon from its mount's line */
    struct point place; /* for a called one */
};

/* Launches whatever the mount holds. */
void shot_launch(struct step *step, int owner, const struct firing *firing);

/* `moved` is how far each vehicle has moved during this tick. */
void shot_move_all(struct step *step, const struct point moved[MAX_VEHICLES]);
void shot_remove_owned(struct world *world, int owner);
