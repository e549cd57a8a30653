#include "room/bots/pilot.h"

#include <stdlib.h>

#include "room/bots/escape.h"
#include "room/sim/hull.h"
#include "room/sim/vehicle.h"

enum {
    HORIZON_TICKS = 48,
    HUNTED_HORIZON_TICKS = 75, /* a homing weapon is escaped early or not at all */
    SAMPLE_TICKS = 3,
    HEADING_STEP = 20 * DEGREE,
    MAX_THREATS = 24,
    RECKLESS_AFTER_ESCAPES = 2,

    /* A course's cost is in degrees away from the desired one. A sure loss outweighs any detour. */
    COST_OF_LOSS = 4000,
    COST_OF_CLOSE_CALL = 12,
    COST_OF_EDGE = 24,
    COST_OF_OTHER_SPEED = 35,

    TIGHT_MARGIN = 4 * UNIT,
    WIDE_MARGIN = 18 * UNIT,
    NEAR_DISTANCE = 230 * UNIT,
    CROWDED_DISTANCE = 130 * UNIT,
    POINT_BLANK = 300 * UNIT,
    LINE_OF_FIRE = 30 * DEGREE,
};

struct course {
    int32_t heading;
    int32_t speed;
};

struct threat {
    struct motion motion;
    int32_t radius;
    bool homes;
};

struct threats {
    struct threat all[MAX_THREATS];
    int count;
    bool any_homes;
};

static void add_threat(struct threats *threats, struct threat threat)
{
    if (threats->count < MAX_THREATS) {
        threats->all[threats->count++] = threat;
        if (threat.homes) {
            threats->any_homes = true;
        }
    }
}

static void notice_shot(const struct thought *thought, const struct shot *shot,
                        struct threats *threats)
{
    const struct weapon *weapon = &thought->arena->rules->weapons[shot->weapon];
    bool hostile = thought->view->vehicles[shot->owner].side != thought->own->side;
    bool is_harmless = weapon->action > WEAPON_FUSE || (weapon->action == WEAPON_FUSE && !hostile);
    if (is_harmless || (shot->owner == thought->vehicle && !shot->armed) ||
        !point_within(shot->at, thought->own->motion.at, thought->profile->alert_range)) {
        return;
    }

    bool ambush = weapon->guidance == GUIDANCE_AMBUSH && hostile;
    int16_t speed = (int16_t)(ambush ? weapon->speed : shot->speed);
    add_threat(threats,
               (struct threat){
                   .motion = {shot->at, shot->heading, speed, shot->heading, speed,
                              (int16_t)(ambush ? HALF_TURN : weapon->turn_rate)},
                   .radius = weapon->action == WEAPON_FUSE ? weapon->blast_radius : weapon->radius,
                   .homes = hostile && weapon->guidance != GUIDANCE_NONE,
               });
}

static void notice_threats(const struct thought *thought, struct threats *threats)
{
    const struct world *view = thought->view;
    threats->count = 0;
    threats->any_homes = false;

    for (int i = 0; i < view->vehicle_count; i++) {
        const struct vehicle *vehicle = &view->vehicles[i];
        if (i != thought->vehicle && vehicle->state == VEHICLE_ALIVE &&
            point_within(vehicle->motion.at, thought->own->motion.at, 2 * NEAR_DISTANCE)) {
            add_threat(threats, (struct threat){
                                    vehicle->motion,
                                    arena_preset(thought->arena, vehicle)->bounding_radius, false});
        }
    }
    for (int i = 0; i < view->shot_count; i++) {
        notice_shot(thought, &world_shots(view)[i], threats);
    }
}

static bool is_near_land(const struct thought *thought, const struct motion *motion, int32_t margin)
{
    struct hull hull = {thought->preset, motion->at, motion->heading};
    return hull_nears_terrain(hull, &thought->arena->terrain, margin);
}

/* Moves a threat on by one sample, and says how near it came: 0 for not at all, 2 for a hit. */
static int advance_threat(const struct thought *thought, struct threat *threat,
                          const struct motion *own)
{
    struct sweep path = {.from = threat->motion.at, .radius = threat->radius + WIDE_MARGIN};
    if (threat->homes) {
        threat->motion.heading_goal = (int16_t)angle_toward(threat->motion.at, own->at);
    }
    for (int i = 0;
         i < SAMPLE_TICKS && (threat->motion.speed != 0 || threat->motion.speed_goal != 0); i++) {
        motion_advance(&threat->motion);
    }
    path.to = threat->motion.at;

    struct hull hull = {thought->preset, own->at, own->heading};
    if (hull_sweep(hull, &path) == SWEEP_MISS) {
        return 0;
    }
    path.radius = threat->radius + TIGHT_MARGIN;
    return hull_sweep(hull, &path) == SWEEP_MISS ? 1 : 2;
}

/* From this near, a torpedo arrives before a hull can get out of its way. */
static bool is_under_the_gun(const struct thought *thought, struct point at)
{
    const struct vehicle *enemy = thought->target;
    return enemy != NULL && thought->profile->wariness > 0 &&
           point_within(at, enemy->motion.at, POINT_BLANK) &&
           abs(angle_between(enemy->motion.heading, angle_toward(enemy->motion.at, at))) <
               LINE_OF_FIRE &&
           thought_line_is_clear(thought, enemy->motion.at, at);
}

/* Gives up once the cost reaches `limit`. A loss that is further off costs less, since the bot will
 * look again before then. */
static int danger_of(const struct thought *thought, struct course course,
                     const struct threats *seen, int limit)
{
    struct threats threats = *seen;
    struct motion motion = thought->own->motion;
    motion.rudder = 0;
    motion.heading_goal = (int16_t)angle_wrap(course.heading);
    motion.speed_goal = (int16_t)course.speed;

    int horizon =
        threats.any_homes && thought->profile->wariness > 0 ? HUNTED_HORIZON_TICKS : HORIZON_TICKS;
    int cost = 0;
    bool stopped = false;
    for (int ticks = SAMPLE_TICKS; ticks <= horizon && cost < limit; ticks += SAMPLE_TICKS) {
        for (int i = 0; i < SAMPLE_TICKS; i++) {
            motion_advance(&motion);
        }
        if (motion_keep_inside(&motion, thought->preset->bounding_radius,
                               thought->arena->terrain.size)) {
            stopped = true;
        }
        cost += stopped ? COST_OF_EDGE : 0;
        cost += is_under_the_gun(thought, motion.at) ? thought->profile->wariness : 0;

        int loss = COST_OF_LOSS * (2 * horizon - ticks) / horizon;
        if (is_near_land(thought, &motion, WIDE_MARGIN)) {
            /* Running aground is a certain loss, whereas a torpedo may still miss. */
            if (is_near_land(thought, &motion, 0)) {
                return cost + 2 * loss;
            }
            cost += is_near_land(thought, &motion, TIGHT_MARGIN) ? 20 * COST_OF_CLOSE_CALL
                                                                 : COST_OF_CLOSE_CALL;
        }

        for (int i = 0; i < threats.count; i++) {
            int nearness = advance_threat(thought, &threats.all[i], &motion);
            cost += nearness == 2 ? loss / 4 : nearness * 3 * COST_OF_CLOSE_CALL;
        }
    }
    return cost;
}

static struct course desired_course(const struct thought *thought, struct firing_plan plan)
{
    const struct motion *own = &thought->own->motion;
    int32_t cruise = thought->preset->top_speed * thought->profile->speed_percent / 100;
    enum bot_command command = thought_movement(thought);
    if (command == BOT_COMMAND_HALT) {
        return (struct course){plan.wants_heading ? plan.heading : own->heading, 0};
    }
    if (command == BOT_COMMAND_RETREAT) {
        return (struct course){
            angle_toward(own->at, thought->arena->terrain.spawns[thought->vehicle].at), cruise};
    }
    if (thought_has_arrived(thought)) {
        return (struct course){plan.wants_heading ? plan.heading : own->heading, 0};
    }

    /* On an errand, it turns aside only for a shot that is nearly on its way. */
    int32_t to_goal = angle_toward(own->at, thought->bot->goal);
    bool has_easy_shot =
        plan.wants_heading && abs(angle_between(to_goal, plan.heading)) < QUARTER_TURN;
    if (thought->target == NULL || (thought_has_errand(thought) && !has_easy_shot)) {
        return (struct course){to_goal, cruise};
    }

    int32_t bearing = angle_toward(own->at, thought->target->motion.at);
    bool near = point_within(own->at, thought->target->motion.at, NEAR_DISTANCE);

    /* Two hulls that have crept too close for either to turn would wait for each other for ever. */
    if (point_within(own->at, thought->target->motion.at, CROWDED_DISTANCE)) {
        bool is_ahead = abs(angle_between(own->heading, bearing)) < QUARTER_TURN;
        return is_ahead ? (struct course){bearing, -cruise / 2}
                        : (struct course){bearing + HALF_TURN, cruise};
    }
    if (plan.wants_heading) {
        return (struct course){plan.heading, near ? cruise / 2 : cruise};
    }

    /* With nothing to fire, it crosses a near enemy's bow rather than closing with it. */
    if (near && thought_line_is_clear(thought, own->at, thought->target->motion.at)) {
        return (struct course){
            bearing + (angle_between(bearing, own->heading) > 0 ? QUARTER_TURN : -QUARTER_TURN),
            cruise};
    }
    return (struct course){bearing + thought->bot->flank, cruise};
}

static struct course safest_course(const struct thought *thought, struct course desired)
{
    const int32_t speeds[] = {desired.speed, thought->preset->top_speed,
                              thought->preset->top_speed / 3, -preset_astern_speed(thought->preset),
                              0};
    struct threats threats;
    notice_threats(thought, &threats);

    struct course best = desired;
    int least = INT32_MAX;
    for (int i = 0; i < FULL_TURN / HEADING_STEP; i++) {
        int32_t turn = (i + 1) / 2 * HEADING_STEP * (i % 2 == 0 ? 1 : -1);
        for (int s = 0; s < (int)(sizeof speeds / sizeof speeds[0]); s++) {
            struct course course = {desired.heading + turn, speeds[s]};

            /* A bias toward the present heading keeps it from dithering before an island. */
            int cost = abs(turn) / DEGREE + s * COST_OF_OTHER_SPEED;
            cost += i == 0 ? 0
                           : abs(angle_between(thought->own->motion.heading, course.heading)) /
                                 DEGREE / 2;
            cost += cost < least ? danger_of(thought, course, &threats, least - cost) : 0;
            if (cost < least) {
                least = cost;
                best = course;
            }
        }
    }
    return best;
}

void pilot_think(struct thought *thought, struct firing_plan plan)
{
    struct escape escape;
    bool escapes = escape_is_needed(thought, &escape);
    struct course course =
        escapes ? (struct course){escape.heading, escape.speed} : desired_course(thought, plan);

    /* Wedged between an island and the edge, no course looks safe, and it has to risk one. */
    if (!escapes || thought->bot->failed_escapes < RECKLESS_AFTER_ESCAPES) {
        course = safest_course(thought, course);
    }
    thought_steer(thought, plan.wants_heading ? DEGREE / 2 : USUAL_SLACK, course.heading,
                  course.speed);
}
