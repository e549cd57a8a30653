/* How well the bots play, over seeded one-against-one rounds of Standard. */
#include "room/bots/bot.h"
#include "room/sim/arena/random.h"
#include "room/sync/view.h"
#include "tests/support/battle.h"

enum {
    ROUNDS = 200,
    RANDOM_ORDERS = BOT_SKILL_COUNT
};

struct tally {
    int wins; /* as the only one afloat */
    int deaths;
    int aground;
    int mines;
};

static void give_random_order(struct battle *battle, int player, uint64_t *random)
{
    static const int32_t most[] = {[ORDER_SPEED] = 120 * UNIT_PER_S,
                                   [ORDER_THROTTLE] = 1,
                                   [ORDER_HEADING] = FULL_TURN,
                                   [ORDER_RUDDER] = 1,
                                   [ORDER_SELECT] = 1,
                                   [ORDER_LOAD] = 3,
                                   [ORDER_FIRE] = 0};
    if (random_between(random, 0, 9) == 0) {
        int kind = random_between(random, 0, ORDER_FIRE);
        battle_order(battle, player, kind,
                     random_between(random, order_is_for_helm(kind) ? -most[kind] : 0, most[kind]));
    }
}

static void think(struct battle *battle, struct bot *bot, struct world *view)
{
    if ((int)bot->skill == RANDOM_ORDERS) {
        give_random_order(battle, bot->player, &bot->random);
    } else if (bot_is_due(bot, battle->world->tick)) {
        view_build(view, battle->world, NULL, bot->player);
        battle->order_count +=
            bot_think(bot, &battle->arena, view, battle->orders + battle->order_count);
    }
}

/* The first skill's record. The two change ends every round. */
static struct tally duel(int skill, int rival_skill)
{
    struct tally record = {0};
    struct world *view = test_alloc(world_size(2));
    for (int round = 0; round < ROUNDS; round++) {
        struct battle *battle = battle_on_map(
            (struct game_options){
                .rounds = 1, .round_ticks = 120 * TICKS_PER_S, .vehicle_count = 2},
            (uint32_t)round);
        int own = round % 2;
        struct bot bots[2];
        bot_init(&bots[0], (player_index)own, skill, 2 * (uint64_t)round);
        bot_init(&bots[1], (player_index)!own, rival_skill, 2 * (uint64_t)round + 1);

        while (battle->rounds_over == 0) {
            think(battle, &bots[0], view);
            think(battle, &bots[1], view);
            battle_run(battle, 1);
            for (const struct event *event = battle->events.events;
                 event < battle->events.events + battle->events.count; event++) {
                record.mines +=
                    event->kind == EVENT_FIRED && event->actor == own &&
                    battle->arena.rules->weapons[event->weapon].launch == LAUNCH_DROPPED;
            }
        }
        record.wins += battle->winners == vehicle_bit(own);
        record.deaths += battle->deaths[own];
        record.aground += battle->deaths[own] > 0 && battle->causes[own] == CAUSE_AGROUND;
    }

    print_message("skill %d against %d: %d of %d won, %d deaths, %d aground, %d mines\n", skill,
                  rival_skill, record.wins, ROUNDS, record.deaths, record.aground, record.mines);
    return record;
}

TEST(a_hard_bot_beats_an_easy_one_and_lays_mines)
{
    struct tally record = duel(BOT_HARD, BOT_EASY);
    assert_between(record.wins, 0.8 * ROUNDS, ROUNDS);
    assert_true(record.aground == 0 || record.aground * 10 < record.deaths);
    assert_true(record.mines > 0);
}

TEST(an_easy_bot_beats_random_orders)
{
    assert_between(duel(BOT_EASY, RANDOM_ORDERS).wins, 0.8 * ROUNDS, ROUNDS);
}

TEST(a_normal_bot_lies_between_the_others)
{
    assert_between(duel(BOT_NORMAL, BOT_EASY).wins, 0.55 * ROUNDS, ROUNDS);
    assert_between(duel(BOT_HARD, BOT_NORMAL).wins, 0.55 * ROUNDS, ROUNDS);
}

TEST(a_hard_bot_seldom_runs_aground_even_when_hard_pressed)
{
    struct tally record = duel(BOT_HARD, BOT_HARD);
    assert_between(record.deaths, 20, ROUNDS);
    assert_true(record.aground * 10 < record.deaths);
}
