#include "room/sim/vehicle.h"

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

void vehicle_spawn(struct vehicle *vehicle, const struct preset *preset, struct spawn_point spawn)
{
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
    vehicle->life++;

    for (int i = 0; i < MAX_MOUNTS; i++) {
        vehicle->mounts[i].weapon = WEAPON_NONE;
    }
    for (int i = 0; i < MAX_SEATS; i++) {
        vehicle->seats[i].selected = 0;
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

static void move(struct step *step, int index)
{
    struct vehicle *vehicle = &step->world->vehicles[index];
    const struct terrain *terrain = &step->arena->terrain;
    struct motion before = vehicle->motion;

    motion_advance(&vehicle->motion);
    motion_keep_inside(&vehicle->motion, arena_preset(step->arena, vehicle)->bounding_radius,
                       terrain->size);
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

    owner->frags = (int16_t)(owner->frags + event.scores);
    destroy(step, victim, event);
}
