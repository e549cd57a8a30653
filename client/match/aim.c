#include "client/match/aim.h"

#include "base/macros.h"
#include "room/sim/shot.h"
#include "room/sim/sight.h"

enum {
    LONGEST_FLIGHT_TICKS = 3 * TICKS_PER_S
};

static bool is_enemy(const struct vehicle *own, const struct vehicle *other)
{
    return other->state == VEHICLE_ALIVE && other->side != own->side;
}

int32_t aim_deflection(const struct arena *arena, const struct world *world,
                       const struct vehicle *own, int mount)
{
    const struct weapon *weapon = &arena->rules->weapons[own->mounts[mount].weapon];
    int32_t slack = arena_preset(arena, own)->mounts[mount].slack;
    int32_t speed = options_weapon_speed(&arena->options, weapon);
    if (slack == 0 || speed == 0 || weapon->launch != LAUNCH_FIRED) {
        return 0;
    }

    struct spawn_point muzzle = shot_muzzle(arena, own, mount);
    int32_t longest = weapon->lifetime > 0 ? weapon->lifetime : LONGEST_FLIGHT_TICKS;
    int32_t best = FULL_TURN;
    for (int i = 0; i < world->vehicle_count; i++) {
        const struct motion *other = &world->vehicles[i].motion;
        int32_t ticks = point_distance(muzzle.at, other->at) / speed;
        if (!is_enemy(own, &world->vehicles[i]) || ticks > MIN(longest, LONGEST_FLIGHT_TICKS)) {
            continue;
        }

        struct point meeting =
            point_add(other->at, point_along(other->heading, other->speed * ticks));
        int32_t turn = angle_between(muzzle.heading, angle_toward(muzzle.at, meeting));
        best = abs(turn) < abs(best) ? turn : best;
    }

    /* A little beyond the slack, the shot still meets the side of the hull. */
    return abs(best) <= 3 * slack / 2 ? CLAMP(best, -slack, slack) : 0;
}

int aim_next_mark(const struct arena *arena, const struct world *world, const struct vehicle *own,
                  struct point near)
{
    int best = -1;
    int64_t least = INT64_MAX;
    for (int i = 0; i < world->vehicle_count; i++) {
        const struct vehicle *enemy = &world->vehicles[i];
        int64_t distance = vehicle_has_mark(own, world->tick) && own->mark == i
                               ? INT64_MAX - 1
                               : point_distance_squared(near, enemy->motion.at);
        if (is_enemy(own, enemy) && distance < least &&
            sight_sees(arena, world, own, enemy->motion.at)) {
            best = i;
            least = distance;
        }
    }
    return best;
}
