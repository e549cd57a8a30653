#include "room/sim/damage.h"

#include "room/sim/vehicle.h"

enum {
    WHOLE = 10000,
    /* Of a weapon's damage, in a blast's middle. At its rim it is half of that. */
    FUSE_BLAST_PERCENT = 100,
    CONTACT_BLAST_PERCENT = 50,
};

int32_t damage_through_armour(const struct preset *preset, const struct weapon *weapon,
                              int32_t turn)
{
    int32_t off_bow = abs(angle_between(HALF_TURN, turn));
    int32_t armour = off_bow <= QUARTER_TURN / 2 ? preset->armour_front : preset->armour_side;
    armour = off_bow >= HALF_TURN - QUARTER_TURN / 2 ? preset->armour_rear : armour;
    return WHOLE - armour * (100 - weapon->piercing);
}

/* How a weapon reaches one hull. */
struct blow {
    int victim;
    int32_t heading;
    int32_t percent; /* of its damage */
    bool is_reported;
};

static void strike(struct step *step, const struct shot *shot, struct blow blow)
{
    const struct game_options *options = &step->arena->options;
    const struct weapon *weapon = &step->arena->rules->weapons[shot->weapon];
    struct vehicle *vehicle = &step->world->vehicles[blow.victim];
    struct vehicle *owner = &step->world->vehicles[shot->owner];
    int32_t through = damage_through_armour(arena_preset(step->arena, vehicle), weapon,
                                            blow.heading - vehicle->motion.heading);
    int32_t damage = options_weapon_damage(options, weapon) * blow.percent / 100 * through / WHOLE;
    bool survives =
        (options->hit_points || options->theatre == THEATRE_LAND) && damage < vehicle->hit_points;

    struct event event = {
        .kind = EVENT_HIT,
        .at = shot->at,
        .impact = {(int16_t)(survives ? damage : vehicle->hit_points), (int16_t)blow.heading,
                   survives && through <= WHOLE / 2},
        .actor = shot->owner,
        .victim = (vehicle_index)blow.victim,
        .weapon = shot->weapon,
        .cause = CAUSE_WEAPON,
        .scores = owner->side != vehicle->side,
    };
    if (blow.is_reported) {
        step_report(step, event);
    }

    if (survives) {
        vehicle->hit_points = (int16_t)(vehicle->hit_points - damage);
        step->surprises |= vehicle_bit(blow.victim);
        return;
    }
    if (event.scores) {
        owner->frags = (int16_t)(owner->frags + 1);
    }
    vehicle_destroy(step, blow.victim, event);
}

/* It spares its own side, even its owner, unless there is friendly fire. */
static void blast(struct step *step, const struct shot *shot, vehicle_index spared)
{
    const struct world *world = step->world;
    const struct weapon *weapon = &step->arena->rules->weapons[shot->weapon];
    int32_t percent = weapon->action == WEAPON_FUSE ? FUSE_BLAST_PERCENT : CONTACT_BLAST_PERCENT;

    for (int i = 0; i < world->vehicle_count; i++) {
        const struct vehicle *vehicle = &world->vehicles[i];
        int32_t reach =
            weapon->blast_radius + arena_preset(step->arena, vehicle)->bounding_radius / 2;
        bool is_friend = vehicle->side == world->vehicles[shot->owner].side;
        if (i == spared || vehicle->state != VEHICLE_ALIVE ||
            !vehicle_can_be_harmed(step, vehicle) ||
            (is_friend && !step->arena->options.friendly_fire) ||
            !point_within(shot->at, vehicle->motion.at, reach)) {
            continue;
        }

        int32_t distance = point_distance(shot->at, vehicle->motion.at);
        bool is_reported = step->blast_reports++ < world->vehicle_count * BLAST_REPORTS_PER_VEHICLE;
        strike(step, shot,
               (struct blow){i, angle_toward(shot->at, vehicle->motion.at),
                             percent - percent / 2 * distance / reach, is_reported});
    }
}

void damage_burst(struct step *step, const struct shot *shot, vehicle_index victim)
{
    const struct weapon *weapon = &step->arena->rules->weapons[shot->weapon];
    if (victim != NOBODY && vehicle_can_be_harmed(step, &step->world->vehicles[victim])) {
        strike(step, shot, (struct blow){victim, shot->heading, 100, true});
    }
    if (weapon->blast_radius > 0 && weapon->action <= WEAPON_FUSE) {
        blast(step, shot, victim);
    }
}
