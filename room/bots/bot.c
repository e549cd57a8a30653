#include "room/bots/bot.h"

#include <stdlib.h>

#include "room/bots/commander.h"
#include "room/bots/driver.h"
#include "room/bots/errand.h"
#include "room/bots/gunner.h"
#include "room/bots/pilot.h"
#include "room/bots/thought.h"
#include "room/sim/arena/random.h"
#include "room/sim/station.h"

enum {
    MAX_FLANK = 35 * DEGREE,
    COMMAND_TICKS = 12 * TICKS_PER_S,
    ARRIVAL_DISTANCE = 90 * UNIT,
    GUN_LINGER_TICKS = 2 * TICKS_PER_S
};

/* clang-format off */
static const struct skill_profile skill_profiles[BOT_SKILL_COUNT] = {
    /*              looks  aim error    lead  alert        range        speed  waits  wariness truce */
    [BOT_EASY]   = {12,    10 * DEGREE, 50,   110 * UNIT,  420 * UNIT,  55,    50,    0,       14},
    [BOT_NORMAL] = {8,     5 * DEGREE,  80,   190 * UNIT,  460 * UNIT,  75,    30,    0,       9},
    [BOT_HARD]   = {3,     0,           100,  560 * UNIT,  620 * UNIT,  90,    0,     25,      0},
};
/* clang-format on */

void bot_init(struct bot *bot, player_index player, enum bot_skill skill, uint64_t seed)
{
    *bot = (struct bot){.player = player, .skill = skill, .random = seed};
}

void bot_hear(struct bot *bot, enum bot_command command, int32_t tick)
{
    if (command == BOT_COMMAND_HOLD_FIRE || command == BOT_COMMAND_OPEN_FIRE) {
        bot->holds_fire = command == BOT_COMMAND_HOLD_FIRE;
    } else if (command != BOT_COMMAND_NONE) {
        bot->movement = command;
        bot->movement_ends_tick = tick + COMMAND_TICKS;
        bot->next_route_tick = tick;
    }
    bot->next_thought_tick = tick;
}

static bool is_marked(const struct thought *thought, int enemy)
{
    for (int i = 0; i < thought->view->vehicle_count; i++) {
        const struct vehicle *vehicle = &thought->view->vehicles[i];
        if (vehicle->side == thought->own->side && vehicle_has_mark(vehicle, thought->view->tick) &&
            vehicle->mark == enemy) {
            return true;
        }
    }
    return false;
}

/* The nearest enemy. One behind land or with a newcomer in it counts as farther away, and one that
 * its side has marked as nearer. */
static const struct vehicle *choose_target(const struct thought *thought)
{
    const struct vehicle *target = NULL;
    int64_t least = INT64_MAX;
    for (int i = 0; i < thought->view->vehicle_count; i++) {
        const struct vehicle *vehicle = &thought->view->vehicles[i];
        if (!thought_is_enemy(thought, vehicle)) {
            continue;
        }

        int64_t distance = point_distance_squared(thought->own->motion.at, vehicle->motion.at);
        if (!thought_line_is_clear(thought, thought->own->motion.at, vehicle->motion.at)) {
            distance *= 2;
        }
        if ((thought->bot->spares & vehicle_bit(i)) != 0) {
            distance *= 2;
        }
        if (is_marked(thought, i)) {
            distance /= 4;
        }
        if (distance < least) {
            least = distance;
            target = vehicle;
        }
    }
    return target;
}

static void draw_variation(struct bot *bot, const struct skill_profile *profile, int32_t tick)
{
    bot->next_variation_tick =
        tick + random_between(&bot->random, 2 * TICKS_PER_S, 5 * TICKS_PER_S);
    bot->aim_error = random_between(&bot->random, -profile->aim_error, profile->aim_error);
    bot->flank = random_between(&bot->random, -MAX_FLANK, MAX_FLANK);
}

/* Its errand, or where the enemy was last seen and, once there, the middle of the map or any spawn
 * point. */
static void choose_goal(struct thought *thought)
{
    struct bot *bot = thought->bot;
    const struct terrain *terrain = &thought->arena->terrain;
    if (thought->target != NULL) {
        bot->saw_enemy_tick = thought->view->tick;
    }

    if (thought_has_errand(thought)) {
        if (!point_within(bot->goal, thought->errand.centre, UNIT)) {
            bot->next_route_tick = thought->view->tick;
        }
        bot->goal = thought->errand.centre;
    } else if (thought->target != NULL) {
        bot->goal = thought->target->motion.at;
    } else if (!bot->has_goal ||
               point_within(thought->own->motion.at, bot->goal, ARRIVAL_DISTANCE)) {
        struct point middle = point_add((struct point){terrain->size.x / 2, terrain->size.y / 2},
                                        point_along(bot->flank * 5, 2 * ARRIVAL_DISTANCE));
        int point = random_between(&bot->random, -terrain->spawn_count, terrain->spawn_count - 1);
        bot->goal = point >= 0 || terrain_touches(terrain, (struct circle){middle, UNIT})
                        ? terrain->spawns[abs(point) % terrain->spawn_count].at
                        : middle;
    }
    bot->has_goal = true;
}

/* A bot takes an empty seat that matters more just now than its own: a gun while there is something
 * to shoot at, and otherwise the helm. Returns whether it did. */
static bool change_seat(struct thought *thought)
{
    const struct vehicle *target = thought->target;
    const struct seat_design *seats = thought->preset->seats;
    if (seats[thought->seat].stands_in_for >= 0) {
        return false;
    }

    bool has_shot = target != NULL &&
                    thought_line_is_clear(thought, thought->own->motion.at, target->motion.at);
    bool may_leave_gun =
        !has_shot &&
        (target != NULL || thought->view->tick - thought->bot->saw_enemy_tick > GUN_LINGER_TICKS);

    /* At sea, a hull that nobody steers is soon aground. */
    bool wants_gun = has_shot && seats[thought->seat].mount_count == 0 &&
                     (!seats[thought->seat].drives || thought->preset->theatre == THEATRE_LAND);
    bool wants_helm =
        !seats[thought->seat].drives && (may_leave_gun || seats[thought->seat].mount_count == 0);
    for (int i = 0; i < thought->preset->seat_count; i++) {
        if (seats[i].mount_count > 0 && thought->own->seats[i].player != NOBODY) {
            wants_gun = false;
        }
    }

    for (int i = 0; i < thought->preset->seat_count; i++) {
        if (thought->own->seats[i].player == NOBODY &&
            (wants_gun ? seats[i].mount_count > 0 : wants_helm && seats[i].drives)) {
            thought_order(thought, ORDER_SPEED, 0);
            thought_order(thought, ORDER_HOP, i);
            return true;
        }
    }
    return false;
}

int bot_think(struct bot *bot, const struct arena *arena, const struct world *view,
              struct order orders[BOT_MAX_ORDERS])
{
    struct thought thought = {.bot = bot,
                              .profile = &skill_profiles[bot->skill],
                              .arena = arena,
                              .view = view,
                              .orders = orders};
    bot->next_thought_tick = view->tick + thought.profile->thought_ticks;
    if (view->phase == PHASE_FREEZE ||
        !world_find_seat(view, bot->player, &thought.vehicle, &thought.seat) ||
        view->vehicles[thought.vehicle].state != VEHICLE_ALIVE) {
        bot->anchor_tick = view->tick;
        bot->unstuck_tick = 0;
        bot->next_route_tick = 0;
        return 0;
    }

    if (view->tick >= bot->next_variation_tick) {
        draw_variation(bot, thought.profile, view->tick);
    }
    thought.own = &view->vehicles[thought.vehicle];
    thought.preset = arena_preset(arena, thought.own);
    thought.station = station_worked_from(thought.preset, thought.own, thought.seat);
    thought.target = choose_target(&thought);
    thought.is_gentle = thought.target != NULL &&
                        (bot->spares & vehicle_bit((int)(thought.target - view->vehicles))) != 0;
    thought.errand = errand_choose(&thought);

    choose_goal(&thought);
    if (view->tick < thought.own->seats[thought.seat].ready_tick || change_seat(&thought)) {
        return thought.order_count;
    }

    const struct seat_design *seat = &thought.preset->seats[thought.seat];
    struct firing_plan plan = gunner_think(&thought);
    commander_think(&thought);
    if (seat->drives && arena->terrain.land != NULL) {
        driver_think(&thought);
    } else if (seat->drives) {
        pilot_think(&thought, plan);
    }
    return thought.order_count;
}
