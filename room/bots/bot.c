#include "room/bots/bot.h"

#include "room/bots/thought.h"
#include "room/sim/random.h"

enum {
    LINE_CLEARANCE = 6 * UNIT,
    MAX_FLANK = 35 * DEGREE
};

/* clang-format off */
static const struct temperament temperaments[BOT_SKILL_COUNT] = {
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

void thought_order(struct thought *thought, enum order_kind kind, int32_t value)
{
    if (thought->order_count < BOT_MAX_ORDERS) {
        thought->orders[thought->order_count++] = (struct order){
            thought->view->tick + 1, (int16_t)value, (uint8_t)kind, thought->bot->player};
    }
}

bool thought_is_enemy(const struct thought *thought, const struct vehicle *vehicle)
{
    return vehicle->state == VEHICLE_ALIVE && vehicle->side != thought->own->side;
}

bool thought_line_is_clear(const struct thought *thought, struct point from, struct point to)
{
    return terrain_sweep(&thought->arena->terrain, &(struct sweep){from, to, LINE_CLEARANCE}) ==
           SWEEP_MISS;
}

/* The nearest enemy, where one behind land counts as farther away. */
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
        if (distance < least) {
            least = distance;
            target = vehicle;
        }
    }
    return target;
}

static void change_whims(struct bot *bot, const struct temperament *temperament, int32_t tick)
{
    bot->next_whim_tick = tick + random_between(&bot->random, 2 * TICKS_PER_S, 5 * TICKS_PER_S);
    bot->aim_error = random_between(&bot->random, -temperament->aim_error, temperament->aim_error);
    bot->flank = random_between(&bot->random, -MAX_FLANK, MAX_FLANK);
}

int bot_think(struct bot *bot, const struct arena *arena, const struct world *view,
              struct order orders[BOT_MAX_ORDERS])
{
    struct thought thought = {.bot = bot,
                              .temperament = &temperaments[bot->skill],
                              .arena = arena,
                              .view = view,
                              .orders = orders};
    bot->next_thought_tick = view->tick + thought.temperament->thought_ticks;
    if (view->phase == PHASE_FREEZE ||
        !world_find_seat(view, bot->player, &thought.vehicle, &thought.seat) ||
        view->vehicles[thought.vehicle].state != VEHICLE_ALIVE) {
        return 0;
    }

    if (view->tick >= bot->next_whim_tick) {
        change_whims(bot, thought.temperament, view->tick);
    }
    thought.own = &view->vehicles[thought.vehicle];
    thought.preset = arena_preset(arena, thought.own);
    thought.target = choose_target(&thought);

    struct firing_plan plan = gunner_think(&thought);
    if (thought.preset->seats[thought.seat].drives) {
        pilot_think(&thought, plan);
    }
    return thought.order_count;
}
