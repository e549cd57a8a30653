#include "room/sim/mode.h"

static bool one_side_is_left(const struct arena *arena, const struct world *world)
{
    (void)arena;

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
        if (world->vehicles[i].state != VEHICLE_ABSENT && frags[world->vehicles[i].side] == most) {
            winners |= vehicle_bit(i);
        }
    }
    return winners;
}

static bool has_enough_points(const struct arena *arena, const struct world *world)
{
    int32_t needed = arena->rules->expansion.points_to_win;
    return world->side_points[0] >= needed || world->side_points[1] >= needed;
}

static vehicle_set vehicles_of(const struct world *world, int side)
{
    vehicle_set own = 0;
    for (int i = 0; i < world->vehicle_count; i++) {
        if (world->vehicles[i].side == side && world->vehicles[i].state != VEHICLE_ABSENT) {
            own |= vehicle_bit(i);
        }
    }
    return own;
}

static int32_t count_survivors(const struct world *world, int side)
{
    int32_t count = 0;
    for (int i = 0; i < world->vehicle_count; i++) {
        const struct vehicle *vehicle = &world->vehicles[i];
        bool lives = vehicle->state == VEHICLE_ALIVE || vehicle->state == VEHICLE_HIDDEN;
        if (lives && vehicle->side == side) {
            count++;
        }
    }
    return count;
}

static int32_t count_frags(const struct world *world, int side)
{
    int32_t frags = 0;
    for (int i = 0; i < world->vehicle_count; i++) {
        if (world->vehicles[i].side == side) {
            frags += world->vehicles[i].frags;
        }
    }
    return frags;
}

static int32_t count_points(const struct world *world, int side)
{
    return world->side_points[side];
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
            .goal = "You have one life. Be the last one left.",
            .has_aftermath = true,
            .side_score = count_survivors,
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
            .goal = "The most frags win, and the destroyed return.",
            .respawns = true,
            .side_score = count_frags,
            .winners = most_frags,
            .standing = by_frags,
        },
    [MODE_CONQUEST] =
        {
            .name = "conquest",
            .summary = "Hold the three zones for points.",
            .constant = "MODE_CONQUEST",
            .doc = "two teams hold zones for points, and vehicles return; not in a classic room",
            .goal = "Go into a numbered zone and stay there to take it. Zones bring points.",
            .respawns = true,
            .has_zones = true,
            .is_decided = has_enough_points,
            .side_score = count_points,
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

struct outcome mode_outcome(const struct arena *arena, const struct world *world)
{
    const struct mode_design *mode = mode_get(arena->options.mode);
    if (!arena->options.teams) {
        return (struct outcome){mode->winners(world), NO_SIDE};
    }

    struct outcome outcome = {.winning_side = NO_SIDE};
    for (int side = 0; side < TEAM_SIDES; side++) {
        outcome.side_scores[side] = (int16_t)int_clamp(mode->side_score(world, side), 0, INT16_MAX);
    }
    if (outcome.side_scores[0] != outcome.side_scores[1]) {
        outcome.winning_side = outcome.side_scores[0] > outcome.side_scores[1] ? 0 : 1;
        outcome.winners = vehicles_of(world, outcome.winning_side);
    }

    /* By the classic rules, only those who are afloat get a win. */
    if (!arena->options.is_expanded) {
        outcome.winners &= world_survivors(world);
    }
    return outcome;
}
