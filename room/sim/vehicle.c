#include "room/sim/vehicle.h"

#include <stdlib.h>

#include "room/sim/hull.h"

enum {
    EDGING_TURN = 70 * DEGREE
};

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
            mount->ready_tick =
                tick + options_load_ticks(&arena->options, &arena->rules->weapons[mount->weapon]);
        }
    }
    for (int i = 0; i < MAX_SEATS; i++) {
        int16_t bearing = (int16_t)(preset->seats[i].traverse > 0 ? spawn.heading : 0);
        vehicle->seats[i] = (struct seat){
            .player = vehicle->seats[i].player, .bearing = bearing, .bearing_goal = bearing};
    }
    for (int i = 0; i < preset->seat_count; i++) {
        int turret = preset->seats[i].stands_in_for;
        if (turret >= 0) {
            vehicle->seats[turret].follows_hull = true;
            vehicle->seats[turret].bearing_goal = 0;
        }
    }
}

static void stop(struct motion *motion)
{
    motion->speed = 0;
    motion->speed_goal = 0;
}

void vehicle_destroy(struct step *step, int index, struct event event)
{
    struct vehicle *vehicle = &step->world->vehicles[index];
    vehicle->state = VEHICLE_WRECKED;
    vehicle->hit_points = 0;
    if (step->world->is_expanded) {
        vehicle->returns_tick = step->world->tick + step->arena->rules->expansion.respawn_delay;
    }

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

/* Outside classic rooms, a tank that has met a corner or another tank edges round it. */
static void edge_round(struct step *step, int index, const struct motion *before, int16_t speed)
{
    struct motion *motion = &step->world->vehicles[index].motion;
    struct point stopped_at = motion->at;
    for (int way = -1; way <= 1; way += 2) {
        motion->at =
            point_add(before->at, point_along(motion->heading + way * EDGING_TURN, speed / 2));
        if (!is_blocked(step, index, before)) {
            motion->speed = speed;
            return;
        }
    }
    motion->at = stopped_at;
}

static void turn_turrets(struct vehicle *vehicle, const struct preset *preset, int32_t hull_turn)
{
    for (int i = 0; i < preset->seat_count; i++) {
        struct seat *seat = &vehicle->seats[i];
        int32_t rate = preset->seats[i].traverse;
        if (rate == 0) {
            continue;
        }

        int32_t bearing = seat->bearing;
        int32_t goal = seat->bearing_goal;
        if (seat->follows_hull) {
            bearing += hull_turn;
            goal += vehicle->motion.heading;
        }
        if (seat->traverse != 0) {
            goal = bearing + seat->traverse * rate;
        }
        seat->bearing = (int16_t)angle_approach(bearing, goal, rate);
    }
}

static void move(struct step *step, int index)
{
    struct vehicle *vehicle = &step->world->vehicles[index];
    const struct preset *preset = arena_preset(step->arena, vehicle);
    const struct terrain *terrain = &step->arena->terrain;
    struct motion before = vehicle->motion;

    motion_advance(&vehicle->motion);
    motion_keep_inside(&vehicle->motion, preset->bounding_radius, terrain->size);
    if (terrain->land != NULL) {
        int16_t speed = vehicle->motion.speed;
        drive(step, index, &before);
        if (step->world->is_expanded && speed != 0 && vehicle->motion.speed == 0) {
            edge_round(step, index, &before, speed);
            motion_keep_inside(&vehicle->motion, preset->bounding_radius, terrain->size);
        }
        return;
    }
    if (!hull_touches_terrain(hull_of(step->arena, vehicle), terrain)) {
        return;
    }

    if (vehicle_can_be_harmed(step, vehicle)) {
        vehicle_destroy(step, index, (struct event){.cause = CAUSE_AGROUND, .actor = NOBODY});
    } else {
        vehicle->motion = before;
        stop(&vehicle->motion);
    }
}

void vehicle_move_all(struct step *step, struct point moved[MAX_VEHICLES])
{
    for (int i = 0; i < step->world->vehicle_count; i++) {
        struct vehicle *vehicle = &step->world->vehicles[i];
        struct point from = vehicle->motion.at;
        int32_t heading = vehicle->motion.heading;
        if (vehicle->state == VEHICLE_ALIVE) {
            move(step, i);
            turn_turrets(vehicle, arena_preset(step->arena, vehicle),
                         angle_between(heading, vehicle->motion.heading));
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
        if (first->state != VEHICLE_ALIVE || !vehicle_can_be_harmed(step, first)) {
            continue;
        }

        for (int b = a + 1; b < world->vehicle_count; b++) {
            const struct vehicle *second = &world->vehicles[b];
            if (second->state == VEHICLE_ALIVE && vehicle_can_be_harmed(step, second) &&
                hull_touches_hull(hull_of(step->arena, first), hull_of(step->arena, second))) {
                sunk |= vehicle_bit(a) | vehicle_bit(b);
                rammed_by[a] = (vehicle_index)b;
                rammed_by[b] = (vehicle_index)a;
            }
        }
    }

    for (int i = 0; i < world->vehicle_count; i++) {
        if (sunk & vehicle_bit(i)) {
            vehicle_destroy(step, i,
                            (struct event){.cause = CAUSE_COLLISION, .actor = rammed_by[i]});
        }
    }
}

void vehicle_erupt(struct step *step, struct circle blast)
{
    for (int i = 0; i < step->world->vehicle_count; i++) {
        const struct vehicle *vehicle = &step->world->vehicles[i];
        if (vehicle->state == VEHICLE_ALIVE && vehicle_can_be_harmed(step, vehicle) &&
            point_within(vehicle->motion.at, blast.centre, blast.radius)) {
            vehicle_destroy(step, i, (struct event){.cause = CAUSE_VOLCANO, .actor = NOBODY});
        }
    }
}
