/* A station is a seat's turret and mounts. Whoever sits there works it or, while nobody does, the
 * one who stands in for that seat. */
#pragma once

#include "room/sim/order.h"

/* The seat whose station is worked from this one. */
static inline int station_worked_from(const struct preset *preset, const struct vehicle *vehicle,
                                      int seat)
{
    int other = preset->seats[seat].stands_in_for;
    return other >= 0 && vehicle->seats[other].player == NOBODY ? other : seat;
}

/* How long the weapon takes to load for whoever is in this seat. */
int32_t station_load_ticks(const struct arena *arena, const struct vehicle *vehicle, int seat,
                           const struct weapon *weapon);

/* Stops a turret where it is. */
void station_steady(struct vehicle *vehicle, int station);

/* For an order about a turret or a mount, from a seat of a living vehicle. */
void station_obey(struct step *step, int index, int seat, const struct order *order);
