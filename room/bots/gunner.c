#include "room/bots/gunner.h"

#include <stdlib.h>

#include "room/sim/arena/random.h"
#include "room/sim/damage.h"
#include "room/sim/shot.h"
#include "room/sim/vehicle.h"

enum {
    HOMING_CONE = 22 * DEGREE,
    /* Nearer than this a homing weapon can't turn enough to be worth its longer load. */
    HOMING_DISTANCE = 380 * UNIT,
    /* With an enemy nearer than this, a loaded forward tube stays selected. */
    BUSY_DISTANCE = 300 * UNIT,
    MINE_SPEED = 40 * UNIT_PER_S, /* fast enough to get clear of its own mine */
    MAX_LEAD_TICKS = 3 * TICKS_PER_S,
    GENTLE_HESITATION_TICKS = 2 * TICKS_PER_S,
    /* What it has found no use for in this long, it drops, to load something else. */
    STALE_TICKS = 6 * TICKS_PER_S,
};

struct solution {
    bool in_reach;
    int32_t heading;
    int32_t tolerance;
};

static const struct seat_design *seat_design(const struct thought *thought)
{
    return &thought->preset->seats[thought->station];
}

static const struct weapon *weapon_in(const struct thought *thought, int mount)
{
    return &thought->arena->rules->weapons[thought->own->mounts[mount].weapon];
}

static bool faces_forward(const struct thought *thought, int mount)
{
    return abs(angle_between(0, thought->preset->mounts[mount].facing)) < QUARTER_TURN;
}

/* Where to point a weapon so that it and the target arrive together. */
static struct solution solve(const struct thought *thought, const struct vehicle *target, int mount)
{
    const struct weapon *weapon = weapon_in(thought, mount);
    const struct motion *motion = &target->motion;
    struct point from = thought->own->motion.at;
    struct point meeting = motion->at;
    int32_t speed = motion->speed * thought->profile->lead_percent / 100;
    int32_t distance = 0;
    int32_t weapon_speed =
        int_clamp(options_weapon_speed(&thought->arena->options, weapon), 1, INT32_MAX);
    int32_t error = thought->is_gentle ? thought->bot->flank / 2 : thought->bot->aim_error;

    for (int round = 0; round < 3; round++) {
        distance = point_distance(from, meeting);
        int32_t ticks = int_clamp((distance - thought->preset->mounts[mount].length) / weapon_speed,
                                  0, MAX_LEAD_TICKS);
        meeting = point_add(motion->at, point_along(motion->heading, speed * ticks));
    }

    int32_t width = arena_preset(thought->arena, target)->bounding_radius / 2;
    int32_t reach =
        thought->profile->firing_range * (weapon->guidance == GUIDANCE_HOMING ? 3 : 2) / 2;
    if (thought->preset->mounts[mount].reloads && weapon->lifetime > 0 &&
        weapon->guidance == GUIDANCE_NONE) {
        reach = weapon->lifetime * weapon_speed;
    }
    return (struct solution){
        .in_reach = distance < reach &&
                    !vehicle_is_shielded(target, thought->view->tick + distance / weapon_speed) &&
                    thought_line_is_clear(thought, from, meeting),
        .heading = angle_toward(from, meeting) + error,
        .tolerance = weapon->guidance == GUIDANCE_HOMING
                         ? HOMING_CONE
                         : angle_toward((struct point){0, 0}, (struct point){distance, width}),
    };
}

static bool would_hit(const struct thought *thought, int mount)
{
    int32_t heading = shot_muzzle(thought->arena, thought->own, mount).heading;
    for (int i = 0; i < thought->view->vehicle_count; i++) {
        const struct vehicle *vehicle = &thought->view->vehicles[i];
        if (thought_is_enemy(thought, vehicle)) {
            struct solution solution = solve(thought, vehicle, mount);
            if (solution.in_reach &&
                abs(angle_between(heading, solution.heading)) <= solution.tolerance) {
                return true;
            }
        }
    }
    return false;
}

static bool is_hunted(const struct thought *thought, int32_t range)
{
    for (int i = 0; i < thought->view->shot_count; i++) {
        const struct shot *shot = &world_shots(thought->view)[i];
        if (thought->arena->rules->weapons[shot->weapon].guidance != GUIDANCE_NONE &&
            shot->speed > 0 && thought->view->vehicles[shot->owner].side != thought->own->side &&
            point_within(shot->at, thought->own->motion.at, range)) {
            return true;
        }
    }
    return false;
}

static bool should_drop(const struct thought *thought, int mount)
{
    const struct weapon *weapon = weapon_in(thought, mount);
    bool is_stale = mount_is_ready(&thought->own->mounts[mount], thought->view->tick - STALE_TICKS);
    if (thought->target == NULL || thought->is_gentle) {
        return false;
    }
    if (weapon->action == WEAPON_CONTACT) {
        /* A tube that loads itself would fill the sea with them. */
        return thought->own->motion.speed >= MINE_SPEED &&
               (is_stale || !thought->preset->mounts[mount].reloads);
    }
    if (weapon->action == WEAPON_FUSE) {
        return point_within(thought->own->motion.at, thought->target->motion.at,
                            3 * weapon->blast_radius / 2) ||
               is_stale;
    }
    return is_hunted(thought, weapon->seek_range) || is_stale;
}

static bool should_fire(const struct thought *thought, int mount)
{
    const struct weapon *weapon = weapon_in(thought, mount);
    int hesitation_ticks =
        thought->is_gentle ? GENTLE_HESITATION_TICKS : thought->profile->hesitation_ticks;
    if (thought->bot->holds_fire || weapon->launch == LAUNCH_CALLED ||
        !mount_is_ready(&thought->own->mounts[mount], thought->view->tick - hesitation_ticks)) {
        return false;
    }
    if (weapon->launch == LAUNCH_DROPPED) {
        return should_drop(thought, mount);
    }

    const struct world *view = thought->view;
    int32_t played = view->tick - (view->phase_ends_tick - thought->arena->options.round_ticks);
    return (view->phase != PHASE_PLAY || played >= thought->profile->truce_s * TICKS_PER_S) &&
           would_hit(thought, mount);
}

static int32_t target_distance(const struct thought *thought)
{
    return thought->target != NULL
               ? point_distance(thought->own->motion.at, thought->target->motion.at)
               : INT32_MAX;
}

/* Forward tubes get something to shoot, and the others mines. */
static int choose_weapon(const struct thought *thought, int mount)
{
    int best = 0;
    int32_t best_appeal = -1;
    for (int i = 0;
         i < WEAPONS_PER_MOUNT && thought->preset->mounts[mount].weapons[i] != WEAPON_NONE; i++) {
        const struct weapon *weapon =
            &thought->arena->rules->weapons[thought->preset->mounts[mount].weapons[i]];
        int32_t appeal = random_between(&thought->bot->random, 0, 99);
        appeal += (weapon->launch == LAUNCH_FIRED) == faces_forward(thought, mount) ? 1000 : 0;
        appeal += weapon->guidance != GUIDANCE_HOMING && target_distance(thought) < HOMING_DISTANCE
                      ? 100
                      : 0;
        if (appeal > best_appeal) {
            best = i;
            best_appeal = appeal;
        }
    }
    return best;
}

static void select_mount(struct thought *thought, int slot)
{
    if (slot != thought->own->seats[thought->station].selected) {
        thought_order(thought, ORDER_SELECT, slot);
    }
}

static void load(struct thought *thought, int slot)
{
    thought_order(thought, ORDER_LOAD, choose_weapon(thought, seat_design(thought)->mounts[slot]));
}

static void work_mounts(struct thought *thought)
{
    const struct seat_design *seat = seat_design(thought);
    int selected = thought->own->seats[thought->station].selected;
    const struct mount *current = &thought->own->mounts[seat->mounts[selected]];
    bool loading = !thought->preset->mounts[seat->mounts[selected]].reloads &&
                   current->weapon != WEAPON_NONE && !mount_is_ready(current, thought->view->tick);

    /* Changing tubes cancels a load, so do it only to fire a forward tube. */
    for (int slot = 0; slot < seat->mount_count; slot++) {
        int mount = seat->mounts[slot];
        if ((!loading || faces_forward(thought, mount)) && should_fire(thought, mount)) {
            select_mount(thought, slot);
            thought_order(thought, ORDER_FIRE, 0);
            if (faces_forward(thought, mount) || thought->preset->mounts[mount].reloads) {
                load(thought, slot);
            }
            return;
        }
    }

    for (int slot = 0; slot < seat->mount_count && !loading; slot++) {
        int mount = seat->mounts[slot];
        if (thought->own->mounts[mount].weapon == WEAPON_NONE &&
            (faces_forward(thought, mount) || target_distance(thought) > BUSY_DISTANCE)) {
            select_mount(thought, slot);
            load(thought, slot);
            return;
        }
    }
}

/* The shell that does the most harm against the armour that the target is showing. */
static int best_shell(const struct thought *thought, int mount)
{
    const struct vehicle *target = thought->target;
    int32_t turn =
        angle_toward(thought->own->motion.at, target->motion.at) - target->motion.heading;
    const weapon_id *weapons = thought->preset->mounts[mount].weapons;
    int best = 0;
    int32_t most = 0;
    for (int i = 0; i < WEAPONS_PER_MOUNT && weapons[i] != WEAPON_NONE; i++) {
        const struct weapon *weapon = &thought->arena->rules->weapons[weapons[i]];
        int32_t damage = weapon->damage *
                         damage_through_armour(arena_preset(thought->arena, target), weapon, turn);
        if (damage > most) {
            best = i;
            most = damage;
        }
    }
    return best;
}

static void work_turret(struct thought *thought)
{
    const struct seat_design *seat = seat_design(thought);
    int aimed = seat->mounts[0];
    int32_t bearing = thought->own->motion.heading;
    if (thought->target != NULL && weapon_in(thought, aimed)->speed > 0) {
        bearing = solve(thought, thought->target, aimed).heading;
    }
    const struct seat *turret = &thought->own->seats[thought->station];
    if (abs(angle_between(turret->follows_hull ? turret->bearing : turret->bearing_goal, bearing)) >
        (thought->target != NULL ? DEGREE / 3 : 20 * DEGREE)) {
        thought_order(thought, ORDER_BEARING, angle_wrap(bearing));
    }

    for (int slot = 0; slot < seat->mount_count && thought->target != NULL; slot++) {
        bool fires = should_fire(thought, seat->mounts[slot]);
        if (fires || thought->own->mounts[seat->mounts[slot]].weapon == WEAPON_NONE) {
            select_mount(thought, slot);
            thought_order(thought, ORDER_FIRE, 0);
            thought_order(thought, ORDER_LOAD, best_shell(thought, seat->mounts[slot]));
            return;
        }
    }
}

struct firing_plan gunner_think(struct thought *thought)
{
    const struct seat_design *seat = seat_design(thought);
    if (seat->mount_count > 0 && seat->traverse > 0) {
        work_turret(thought);
    } else if (seat->mount_count > 0) {
        work_mounts(thought);
    }

    /* The hull should start to come round a second before the weapon is ready. */
    for (int mount = 0; mount < thought->preset->mount_count && thought->target != NULL; mount++) {
        if (mount_is_ready(&thought->own->mounts[mount], thought->view->tick + TICKS_PER_S) &&
            weapon_in(thought, mount)->launch == LAUNCH_FIRED) {
            struct solution solution = solve(thought, thought->target, mount);
            return (struct firing_plan){solution.in_reach,
                                        solution.heading - thought->preset->mounts[mount].facing};
        }
    }
    return (struct firing_plan){0};
}
