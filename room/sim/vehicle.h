/* How vehicles appear, move, collide and are destroyed. */
#pragma once

#include "room/sim/step_state.h"

/* Obeys the standing orders for one tick, with nothing in the way. */
void motion_advance(struct motion *motion);

/* Stops a hull at the edge of a map of this size, and returns whether it had to. */
bool motion_keep_inside(struct motion *motion, int32_t radius, struct point size);

bool vehicle_has_crew(const struct vehicle *vehicle);

/* Puts it at rest on a spawn point, whole, with tubes empty and guns loading. */
void vehicle_spawn(struct vehicle *vehicle, const struct arena *arena, int32_t tick,
                   struct spawn_point spawn);

static inline bool vehicle_is_shielded(const struct vehicle *vehicle, int32_t tick)
{
    return tick < vehicle->shield_ends_tick;
}

/* Also gives how far each one moved. */
void vehicle_move_all(struct step *step, struct point moved[MAX_VEHICLES]);
void vehicle_collide_all(struct step *step);

static inline bool vehicle_can_be_harmed(const struct step *step, const struct vehicle *vehicle)
{
    return !step->predicting && !vehicle_is_shielded(vehicle, step->world->tick);
}

/* `event` has the cause, and whoever did it. */
void vehicle_destroy(struct step *step, int index, struct event event);

/* Destroys whatever is within the circle. */
void vehicle_erupt(struct step *step, struct circle blast);
