/* Who can see what. Sight is limited by distance and, on land, by walls, forest and smoke, and a
 * side shares whatever any of its crews sees. */
#pragma once

#include "room/sim/world.h"

typedef uint32_t side_set;

/* The sides that see each thing in one world. */
struct sight {
    side_set vehicles[MAX_VEHICLES];
    side_set shots[MAX_VEHICLES * SHOTS_PER_VEHICLE];
};

/* As far as the best of its occupied seats. */
int32_t sight_range(const struct preset *preset, const struct vehicle *vehicle);

/* Whether this one crew would see a point, if there were no smoke. */
bool sight_reaches(const struct arena *arena, const struct vehicle *vehicle, struct point location);

bool sight_sees(const struct arena *arena, const struct world *world, const struct vehicle *vehicle,
                struct point location);

/* Only for a game with limited sight. */
void sight_survey(struct sight *sight, const struct arena *arena, const struct world *world);

static inline bool sight_includes(side_set sides, int side)
{
    return (sides >> side & 1) != 0;
}
