#include "room/sim/mode.h"

static bool one_side_is_left(const struct world *world)
{
    /* A side that began alone plays until it is lost. */
    return world_count_living_sides(world) <= (world->contested ? 1 : 0);
}

/* A round in which nobody scored has no winner. */
static vehicle_set most_frags(const struct world *world)
{
    int frags[MAX_VEHICLES] = {0};
    int most = 1;
    for (int i = 0; i < world->vehicle_count; i++) {
        const struct vehicle *vehicle = &world->vehicles[i];
        if (vehicle->state != VEHICLE_ABSENT) {
            frags[vehicle->side] += vehicle->frags;
        }
        if (frags[vehicle->side] > most) {
            most = frags[vehicle->side];
        }
    }

    vehicle_set winners = 0;
    for (int i = 0; i < world->vehicle_count; i++) {
        if (frags[world->vehicles[i].side] == most) {
            winners |= vehicle_bit(i);
        }
    }
    return winners & world_survivors(world);
}

static int32_t by_survival(const struct side_record *side)
{
    return side->survived_until_tick;
}

static int32_t by_frags(const struct side_record *side)
{
    return side->frags;
}

static const struct mode_design modes[MODE_COUNT] = {
    [MODE_STANDARD] =
        {
            .name = "standard",
            .summary = "The last one left wins a round.",
            .constant = "MODE_STANDARD",
            .doc = "one life, and the survivors win",
            .has_aftermath = true,
            .is_decided = one_side_is_left,
            .winners = world_survivors,
            .standing = by_survival,
        },
    [MODE_DEATHMATCH] =
        {
            .name = "deathmatch",
            .summary = "Most frags win. The sunk return.",
            .constant = "MODE_DEATHMATCH",
            .doc = "vehicles return, and the most frags win",
            .respawns = true,
            .winners = most_frags,
            .standing = by_frags,
        },
};

static bool is_known(int mode)
{
    return mode >= 0 && mode < MODE_COUNT;
}

const struct mode_design *mode_get(int mode)
{
    return &modes[is_known(mode) ? mode : MODE_STANDARD];
}

const char *mode_name(int mode)
{
    return is_known(mode) ? modes[mode].name : "unknown";
}
