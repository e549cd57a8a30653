/* Conquest's zones. The side with more vehicles in one takes it, and each that a side holds brings
 * it a point a second. */
#pragma once

#include "room/sim/step_state.h"

void zone_advance_all(struct step *step);

/* The one that a place is in, or -1. */
int zone_at(const struct arena *arena, struct point at);

static inline bool zone_is_held_by(const struct zone *zone, int side)
{
    return zone->holder == side + 1;
}

/* Positive as far as the zone leans toward this side. */
static inline int32_t zone_progress_of(const struct zone *zone, int side)
{
    return side == 0 ? zone->progress : -zone->progress;
}
