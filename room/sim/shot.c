#include "room/sim/shot.h"

#include <stdlib.h>
#include <string.h>

#include "room/sim/damage.h"
#include "room/sim/guidance.h"
#include "room/sim/hull.h"

static const struct weapon *weapon_of(const struct step *step, const struct shot *shot)
{
    return &step->arena->rules->weapons[shot->weapon];
}

static void report_burst(struct step *step, const struct shot *shot)
{
    step_report(step, (struct event){.kind = EVENT_BURST, .at = shot->at, .weapon = shot->weapon});
}

static void remove_shot(struct world *world, int index)
{
    struct shot *shots = world_shots(world);
    world->shot_count--;
    memmove(&shots[index], &shots[index + 1], (size_t)(world->shot_count - index) * sizeof *shots);
}

void shot_remove_owned(struct world *world, int owner)
{
    for (int i = world->shot_count - 1; i >= 0; i--) {
        if (world_shots(world)[i].owner == owner) {
            remove_shot(world, i);
        }
    }
}

/* Scuttles the owner's oldest shot, or oldest mine, if it has `limit` of them out. */
static void make_room(struct step *step, int owner, bool only_mines, int limit)
{
    const struct shot *shots = world_shots(step->world);
    int oldest = -1;
    int count = 0;
    for (int i = step->world->shot_count - 1; i >= 0; i--) {
        if (shots[i].owner == owner &&
            (!only_mines || weapon_of(step, &shots[i])->launch == LAUNCH_DROPPED)) {
            oldest = i;
            count++;
        }
    }

    if (oldest >= 0 && count >= limit) {
        report_burst(step, &shots[oldest]);
        remove_shot(step->world, oldest);
    }
}

struct spawn_point shot_muzzle(const struct arena *arena, const struct vehicle *vehicle, int mount)
{
    const struct mount_design *design = &arena_preset(arena, vehicle)->mounts[mount];
    const struct motion *motion = &vehicle->motion;
    bool on_turret =
        design->seat >= 0 && arena_preset(arena, vehicle)->seats[design->seat].traverse > 0;
    int32_t heading = angle_wrap(
        (on_turret ? vehicle->seats[design->seat].bearing : motion->heading) + design->facing);
    struct point pivot = point_add(motion->at, point_rotate(design->at, motion->heading));
    return (struct spawn_point){point_add(pivot, point_along(heading, design->length)), heading};
}

/* Where a weapon starts, and which way it goes. */
static struct spawn_point find_start(const struct step *step, const struct vehicle *vehicle,
                                     const struct firing *firing, const struct weapon *weapon)
{
    struct point from = vehicle->motion.at;
    if (weapon->launch == LAUNCH_DROPPED) {
        return (struct spawn_point){from};
    }
    if (weapon->launch == LAUNCH_CALLED) {
        return (struct spawn_point){shot_called_place(weapon, from, firing->place)};
    }

    int32_t slack = arena_preset(step->arena, vehicle)->mounts[firing->mount].slack;
    struct spawn_point muzzle = shot_muzzle(step->arena, vehicle, firing->mount);
    muzzle.heading = angle_wrap(muzzle.heading + int_clamp(firing->deflection, -slack, slack));

    /* A barrel that pokes into a wall fires into the wall, and not from beyond it. */
    const struct terrain *terrain = &step->arena->terrain;
    if (terrain->land != NULL &&
        terrain_sweep(terrain, &(struct sweep){from, muzzle.at, 0}) != SWEEP_MISS) {
        muzzle.at = from;
    }
    return muzzle;
}

struct point shot_called_place(const struct weapon *weapon, struct point from, struct point wanted)
{
    return point_within(from, wanted, weapon->reach)
               ? wanted
               : point_add(from, point_along(angle_toward(from, wanted), weapon->reach));
}

void shot_launch(struct step *step, int owner, const struct firing *firing)
{
    struct world *world = step->world;
    const struct vehicle *vehicle = &world->vehicles[owner];
    weapon_id id = vehicle->mounts[firing->mount].weapon;
    const struct weapon *weapon = &step->arena->rules->weapons[id];

    if (weapon->launch == LAUNCH_DROPPED) {
        make_room(step, owner, true, arena_preset(step->arena, vehicle)->mine_limit);
    }
    make_room(step, owner, false, SHOTS_PER_VEHICLE);
    if (world->shot_count == world_shot_capacity(world)) {
        return; /* only a client's world, filled by a faulty shard, gets here */
    }

    struct spawn_point start = find_start(step, vehicle, firing, weapon);
    int32_t speed =
        weapon->launch == LAUNCH_FIRED ? options_weapon_speed(&step->arena->options, weapon) : 0;
    struct shot *shot = &world_shots(world)[world->shot_count++];
    *shot = (struct shot){
        .at = start.at,
        .ends_tick = weapon->lifetime > 0 ? world->tick + weapon->lifetime : 0,
        .serial = ++world->next_serial,
        .heading = (int16_t)start.heading,
        .speed = (int16_t)speed,
        .weapon = id,
        .owner = (vehicle_index)owner,
        .quarry = NOBODY,
    };
    step_report(step, (struct event){.kind = EVENT_FIRED,
                                     .at = shot->at,
                                     .actor = shot->owner,
                                     .weapon = id,
                                     .player = firing->player});
}

static bool is_spared(const struct step *step, const struct shot *shot, int index)
{
    const struct vehicle *vehicles = step->world->vehicles;
    return index != shot->owner && vehicles[index].side == vehicles[shot->owner].side &&
           !step->arena->options.friendly_fire;
}

/* Finds the first hull on the path that is nearer than `*distance`, and arms a shot that is clear
 * of its owner. The path is taken relative to each hull, which has moved too. */
static vehicle_index first_hull_met(const struct step *step, struct shot *shot,
                                    const struct sweep *path,
                                    const struct point moved[MAX_VEHICLES], int32_t *distance)
{
    vehicle_index met = NOBODY;
    bool on_owner = false;

    for (int i = 0; i < step->world->vehicle_count; i++) {
        const struct vehicle *vehicle = &step->world->vehicles[i];
        if (vehicle->state != VEHICLE_ALIVE) {
            continue;
        }

        struct hull hull = hull_of(step->arena, vehicle);
        struct sweep relative = {point_add(path->from, moved[i]), path->to, path->radius};
        if (!sweep_nears(&relative, hull_bounds(hull)) || is_spared(step, shot, i)) {
            continue;
        }

        int32_t reached = hull_sweep(hull, &relative);
        if (i == shot->owner && !shot->armed) {
            on_owner = reached != SWEEP_MISS;
        } else if (reached < *distance) {
            *distance = reached;
            met = (vehicle_index)i;
        }
    }

    shot->armed = !on_owner;
    return met;
}

/* Returns whether the shot goes on. If not, `*victim` may be set to the hull that it met. */
static bool fly(struct step *step, struct shot *shot, const struct point moved[MAX_VEHICLES],
                vehicle_index *victim)
{
    const struct weapon *weapon = weapon_of(step, shot);
    const struct terrain *terrain = &step->arena->terrain;
    if (shot->ends_tick != 0 && step->world->tick >= shot->ends_tick) {
        return false;
    }

    if (weapon->guidance != GUIDANCE_NONE && !guidance_steer(step, shot)) {
        return false;
    }

    struct sweep path = {shot->at, shot->at, weapon->radius};
    int32_t distance = SWEEP_MISS;
    if (shot->speed != 0) {
        path.to = point_add(shot->at, point_along(shot->heading, shot->speed));
        distance = terrain_sweep(terrain, &path);
    }

    if (weapon->action == WEAPON_CONTACT) {
        *victim = first_hull_met(step, shot, &path, moved, &distance);
    }
    if (distance == SWEEP_MISS) {
        shot->at = path.to;
        return terrain_contains(terrain, shot->at);
    }

    shot->at = point_add(shot->at, point_along(shot->heading, int_clamp(distance, 0, shot->speed)));
    return false;
}

void shot_move_all(struct step *step, const struct point moved[MAX_VEHICLES])
{
    struct shot *shots = world_shots(step->world);
    uint16_t kept = 0;

    for (int i = 0; i < step->world->shot_count; i++) {
        vehicle_index victim = NOBODY;
        if (fly(step, &shots[i], moved, &victim)) {
            shots[kept++] = shots[i];
        } else {
            damage_burst(step, &shots[i], victim);
            report_burst(step, &shots[i]);
        }
    }
    step->world->shot_count = kept;
}
