#include "room/sim/vehicle.h"

#include <stdlib.h>

#include "room/sim/hull.h"

void motion_advance(struct motion *motion)
{
    int32_t goal = motion->rudder != 0 ? motion->heading + motion->rudder * motion->turn_rate
                                       : motion->heading_goal;
    int32_t gain =
        int_clamp(motion->speed_goal - motion->speed, -motion->acceleration, motion->acceleration);

    motion->heading = (int16_t)angle_approach(motion->heading, goal, motion->turn_rate);
    motion->speed = (int16_t)(motion->speed + gain);
    motion->at = point_add(motion->at, point_along(motion->heading, motion->speed));
}

bool vehicle_has_crew(const struct vehicle *vehicle)
{
    for (int i = 0; i < MAX_SEATS; i++) {
        if (vehicle->seats[i].player != NOBODY) {
            return true;
        }
    }
    return false;
}

void vehicle_spawn(struct vehicle *vehicle, const struct arena *arena, int32_t tick,
                   struct spawn_point spawn)
{
    const struct preset *preset = arena_preset(arena, vehicle);
    vehicle->motion = (struct motion){
        .at = spawn.at,
        .heading = (int16_t)spawn.heading,
        .heading_goal = (int16_t)spawn.heading,
        .turn_rate = (int16_t)preset->turn_rate,
        .acceleration = (int16_t)preset->acceleration,
    };
    vehicle->state = VEHICLE_ALIVE;
    vehicle->hit_points = (int16_t)preset->hit_points;
    vehicle->shield_ends_tick = 0;
    vehicle->mark_ends_tick = 0;
    vehicle->life++;

    for (int i = 0; i < MAX_MOUNTS; i++) {
        struct mount *mount = &vehicle->mounts[i];
        mount->weapon = preset->mounts[i].reloads ? preset->mounts[i].weapons[0] : WEAPON_NONE;
        if (mount->weapon != WEAPON_NONE) {
            mount->ready_tick = tick + arena->rules->weapons[mount->weapon].load_time;
        }
    }
    for (int i = 0; i < MAX_SEATS; i++) {
        int16_t bearing = (int16_t)(preset->seats[i].traverse > 0 ? spawn.heading : 0);
        vehicle->seats[i] = (struct seat){
            .player = vehicle->seats[i].player, .bearing = bearing, .bearing_goal = bearing};
    }
}

static void stop(struct motion *motion)
{
    motion->speed = 0;
    motion->speed_goal = 0;
}

static bool can_be_harmed(const struct step *step, const struct vehicle *vehicle)
{
    return !step->predicting && !vehicle_is_shielded(vehicle, step->world->tick);
}

static void destroy(struct step *step, int index, struct event event)
{
    struct vehicle *vehicle = &step->world->vehicles[index];
    vehicle->state = VEHICLE_WRECKED;
    vehicle->hit_points = 0;

    /* Clear marks on it, or they would reveal where it respawns. */
    for (int i = 0; i < step->world->vehicle_count; i++) {
        struct vehicle *other = &step->world->vehicles[i];
        other->mark_ends_tick = other->mark == index ? 0 : other->mark_ends_tick;
    }
    stop(&vehicle->motion);
    step->surprises |= vehicle_bit(index);

    event.kind = EVENT_DESTROYED;
    event.victim = (vehicle_index)index;
    event.at = vehicle->motion.at;
    step_report(step, event);
}

bool motion_keep_inside(struct motion *motion, int32_t radius, struct point size)
{
    struct point inside = {int_clamp(motion->at.x, radius, size.x - radius),
                           int_clamp(motion->at.y, radius, size.y - radius)};
    if (inside.x == motion->at.x && inside.y == motion->at.y) {
        return false;
    }

    motion->at = inside;
    stop(motion);
    return true;
}

/* A hull that already overlaps this one, as after a respawn, doesn't block it. */
static bool is_blocked(const struct step *step, int index, const struct motion *before)
{
    const struct vehicle *vehicle = &step->world->vehicles[index];
    struct hull hull = hull_of(step->arena, vehicle);
    for (int i = 0; i < step->world->vehicle_count; i++) {
        struct hull other = hull_of(step->arena, &step->world->vehicles[i]);
        if (i != index && step->world->vehicles[i].state == VEHICLE_ALIVE &&
            hull_touches_hull(hull, other) &&
            !hull_touches_hull((struct hull){hull.preset, before->at, before->heading}, other)) {
            return true;
        }
    }
    return hull_touches_terrain(hull, &step->arena->terrain);
}

/* On land a collision does no damage. The vehicle slides along the obstacle, or else stops. */
static void drive(struct step *step, int index, const struct motion *before)
{
    struct motion *motion = &step->world->vehicles[index].motion;
    const struct point tries[] = {
        motion->at, {motion->at.x, before->at.y}, {before->at.x, motion->at.y}, before->at};
    for (int i = 0; i < 4; i++) {
        motion->at = tries[i];
        if (!is_blocked(step, index, before)) {
            motion->speed =
                (int16_t)(point_within(motion->at, before->at, abs(motion->speed) / 4 + 1) && i > 0
                              ? 0
                              : motion->speed);
            return;
        }
    }
    motion->heading = before->heading;
    motion->speed = 0;
}

static void turn_turrets(struct vehicle *vehicle, const struct preset *preset)
{
    for (int i = 0; i < preset->seat_count; i++) {
        struct seat *seat = &vehicle->seats[i];
        int32_t rate = preset->seats[i].traverse;
        if (rate > 0) {
            seat->bearing = (int16_t)angle_approach(
                seat->bearing,
                seat->traverse != 0 ? seat->bearing + seat->traverse * rate : seat->bearing_goal,
                rate);
        }
    }
}

static void move(struct step *step, int index)
{
    struct vehicle *vehicle = &step->world->vehicles[index];
    const struct preset *preset = arena_preset(step->arena, vehicle);
    const struct terrain *terrain = &step->arena->terrain;
    struct motion before = vehicle->motion;

    turn_turrets(vehicle, preset);
    motion_advance(&vehicle->motion);
    motion_keep_inside(&vehicle->motion, preset->bounding_radius, terrain->size);
    if (terrain->land != NULL) {
        drive(step, index, &before);
        return;
    }
    if (!hull_touches_terrain(hull_of(step->arena, vehicle), terrain)) {
        return;
    }

    if (can_be_harmed(step, vehicle)) {
        destroy(step, index, (struct event){.cause = CAUSE_AGROUND, .actor = NOBODY});
    } else {
        vehicle->motion = before;
        stop(&vehicle->motion);
    }
}

void vehicle_move_all(struct step *step, struct point moved[MAX_VEHICLES])
{
    for (int i = 0; i < step->world->vehicle_count; i++) {
        const struct vehicle *vehicle = &step->world->vehicles[i];
        struct point from = vehicle->motion.at;
        if (vehicle->state == VEHICLE_ALIVE) {
            move(step, i);
        }
        moved[i] = point_subtract(vehicle->motion.at, from);
    }
}

void vehicle_collide_all(struct step *step)
{
    const struct world *world = step->world;
    vehicle_index rammed_by[MAX_VEHICLES];
    vehicle_set sunk = 0;

    /* All pairs are found before anyone sinks, so that three hulls in one heap all go down. */
    for (int a = 0; a < world->vehicle_count; a++) {
        const struct vehicle *first = &world->vehicles[a];
        if (first->state != VEHICLE_ALIVE || !can_be_harmed(step, first)) {
            continue;
        }

        for (int b = a + 1; b < world->vehicle_count; b++) {
            const struct vehicle *second = &world->vehicles[b];
            if (second->state == VEHICLE_ALIVE && can_be_harmed(step, second) &&
                hull_touches_hull(hull_of(step->arena, first), hull_of(step->arena, second))) {
                sunk |= vehicle_bit(a) | vehicle_bit(b);
                rammed_by[a] = (vehicle_index)b;
                rammed_by[b] = (vehicle_index)a;
            }
        }
    }

    for (int i = 0; i < world->vehicle_count; i++) {
        if (sunk & vehicle_bit(i)) {
            destroy(step, i, (struct event){.cause = CAUSE_COLLISION, .actor = rammed_by[i]});
        }
    }
}

int32_t vehicle_damage(const struct preset *preset, const struct weapon *weapon, int32_t turn)
{
    int32_t off_bow = abs(angle_between(HALF_TURN, turn));
    int32_t armour = off_bow <= QUARTER_TURN / 2 ? preset->armour_front : preset->armour_side;
    armour = off_bow >= HALF_TURN - QUARTER_TURN / 2 ? preset->armour_rear : armour;
    return weapon->damage * (10000 - armour * (100 - weapon->piercing)) / 10000;
}

void vehicle_erupt(struct step *step, struct circle blast)
{
    for (int i = 0; i < step->world->vehicle_count; i++) {
        const struct vehicle *vehicle = &step->world->vehicles[i];
        if (vehicle->state == VEHICLE_ALIVE && can_be_harmed(step, vehicle) &&
            point_within(vehicle->motion.at, blast.centre, blast.radius)) {
            destroy(step, i, (struct event){.cause = CAUSE_VOLCANO, .actor = NOBODY});
        }
    }
}

void vehicle_take_hit(struct step *step, int victim, const struct shot *shot)
{
    struct vehicle *vehicle = &step->world->vehicles[victim];
    struct vehicle *owner = &step->world->vehicles[shot->owner];
    if (!can_be_harmed(step, vehicle)) {
        return;
    }

    struct event event = {
        .kind = EVENT_HIT,
        .at = shot->at,
        .actor = shot->owner,
        .victim = (vehicle_index)victim,
        .weapon = shot->weapon,
        .cause = CAUSE_WEAPON,
        .scores = owner->side != vehicle->side,
    };
    step_report(step, event);

    const struct game_options *options = &step->arena->options;
    int32_t damage = vehicle_damage(arena_preset(step->arena, vehicle),
                                    &step->arena->rules->weapons[shot->weapon],
                                    shot->heading - vehicle->motion.heading);
    if ((options->hit_points || options->theatre == THEATRE_LAND) && damage < vehicle->hit_points) {
        vehicle->hit_points = (int16_t)(vehicle->hit_points - damage);
        step->surprises |= vehicle_bit(victim);
        return;
    }

    if (event.scores) {
        owner->frags = (int16_t)(owner->frags + 1);
    }
    destroy(step, victim, event);
}
