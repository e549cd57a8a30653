#include "room/sim/guidance.h"

enum {
    DECOY_CATCH_DISTANCE = 30 * UNIT
};

static const struct weapon *weapon_of(const struct step *step, const struct shot *shot)
{
    return &step->arena->rules->weapons[shot->weapon];
}

static int16_t speed_of(const struct step *step, const struct shot *shot)
{
    return (int16_t)options_weapon_speed(&step->arena->options, weapon_of(step, shot));
}

static bool can_seek(const struct step *step, const struct shot *shot, int index)
{
    const struct vehicle *vehicle = &step->world->vehicles[index];
    return vehicle->state == VEHICLE_ALIVE &&
           vehicle->side != step->world->vehicles[shot->owner].side &&
           point_within(shot->at, vehicle->motion.at, weapon_of(step, shot)->seek_range);
}

static void steer_homing(const struct step *step, struct shot *shot)
{
    int32_t best_turn = FULL_TURN;
    for (int i = 0; i < step->world->vehicle_count; i++) {
        if (can_seek(step, shot, i)) {
            int32_t turn = angle_between(
                shot->heading, angle_toward(shot->at, step->world->vehicles[i].motion.at));
            best_turn = abs(turn) < abs(best_turn) ? turn : best_turn;
        }
    }

    if (best_turn != FULL_TURN) {
        shot->heading = (int16_t)angle_approach(shot->heading, shot->heading + best_turn,
                                                weapon_of(step, shot)->turn_rate);
    }
}

static vehicle_index nearest_enemy(const struct step *step, const struct shot *shot)
{
    vehicle_index nearest = NOBODY;
    int64_t least = INT64_MAX;
    for (int i = 0; i < step->world->vehicle_count; i++) {
        int64_t distance = point_distance_squared(shot->at, step->world->vehicles[i].motion.at);
        if (distance < least && can_seek(step, shot, i)) {
            nearest = (vehicle_index)i;
            least = distance;
        }
    }
    return nearest;
}

static void steer_ambush(const struct step *step, struct shot *shot)
{
    if (shot->quarry == NOBODY || !can_seek(step, shot, shot->quarry)) {
        shot->quarry = nearest_enemy(step, shot);
    }

    shot->speed = 0;
    if (shot->quarry != NOBODY) {
        shot->heading =
            (int16_t)angle_toward(shot->at, step->world->vehicles[shot->quarry].motion.at);
        shot->speed = speed_of(step, shot);
    }
}

/* An enemy's that is near enough to draw the shot, or NULL. */
static const struct shot *find_decoy(const struct step *step, const struct shot *shot)
{
    const struct world *world = step->world;
    for (int i = 0; i < world->shot_count && world->is_expanded; i++) {
        const struct shot *other = &world_shots(world)[i];
        if (weapon_of(step, other)->action == WEAPON_DECOY &&
            world->vehicles[other->owner].side != world->vehicles[shot->owner].side &&
            point_within(shot->at, other->at, weapon_of(step, other)->seek_range)) {
            return other;
        }
    }
    return NULL;
}

bool guidance_steer(const struct step *step, struct shot *shot)
{
    const struct shot *decoy = find_decoy(step, shot);
    if (decoy != NULL) {
        shot->heading = (int16_t)angle_toward(shot->at, decoy->at);
        shot->speed = speed_of(step, shot);
        return !point_within(shot->at, decoy->at, DECOY_CATCH_DISTANCE);
    }

    if (weapon_of(step, shot)->guidance == GUIDANCE_HOMING) {
        steer_homing(step, shot);
    } else {
        steer_ambush(step, shot);
    }
    return true;
}
