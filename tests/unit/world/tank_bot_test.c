/* Bots in tanks, over seeded one-against-one rounds of Standard on the two smaller maps. */
#include "room/bots/bot.h"
#include "room/sync/view.h"
#include "tests/support/battle.h"

enum {
    ROUNDS = 200
};

static const char *const classes[] = {"1-scout", "2-medium", "3-heavy"};
static const char *const factions[] = {"granite", "zephyr"};

static vehicle_set fight(int round, const char *const presets[2], const int crew_sizes[2])
{
    struct game_options options = {.theatre = THEATRE_LAND,
                                   .map = round / 12 % 2,
                                   .rounds = 1,
                                   .round_ticks = 120 * TICKS_PER_S,
                                   .vehicle_count = 2};
    struct battle *battle = battle_of_crews(options, (uint32_t)round, presets, crew_sizes);
    struct world *view = test_alloc(world_size(2));
    struct bot bots[2 * MAX_SEATS];
    for (int i = 0; i < COUNT_OF(bots); i++) {
        bot_init(&bots[i], (player_index)i, BOT_HARD, (uint64_t)round * 100 + (uint64_t)i);
    }

    while (battle->rounds_over == 0) {
        struct sight sight;
        sight_survey(&sight, &battle->arena, battle->world);
        for (int i = 0; i < COUNT_OF(bots); i++) {
            if (bot_is_due(&bots[i], battle->world->tick)) {
                view_build(view, battle->world, &sight, (player_index)i);
                battle->order_count +=
                    bot_think(&bots[i], &battle->arena, view, battle->orders + battle->order_count);
            }
        }
        battle_run(battle, 1);
    }
    return battle->winners;
}

TEST(a_full_crew_beats_one_bot_hopping_seats_in_the_same_tank)
{
    int wins[COUNT_OF(classes)] = {0};
    int losses = 0;
    for (int round = 0; round < ROUNDS; round++) {
        const char *preset = test_text("%s-%s", factions[round / 6 % 2], classes[round / 2 % 3]);
        int full = round % 2;
        vehicle_set winners =
            fight(round, (const char *const[]){preset, preset},
                  (const int[]){full == 0 ? MAX_SEATS : 1, full == 1 ? MAX_SEATS : 1});
        wins[round / 2 % 3] += winners == vehicle_bit(full);
        losses += winners == vehicle_bit(!full);
    }

    print_message("full crews won %d + %d + %d of %d, and lone bots %d\n", wins[0], wins[1],
                  wins[2], ROUNDS, losses);
    assert_between(wins[0] + wins[1] + wins[2], 0.7 * ROUNDS, ROUNDS);
}

TEST(neither_faction_wins_too_often)
{
    int wins[2][COUNT_OF(classes)] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        int first = round % 2;
        int class = round / 2 % 3;
        const char *presets[] = {test_text("%s-%s", factions[first], classes[class]),
                                 test_text("%s-%s", factions[!first], classes[class])};
        vehicle_set winners = fight(round, presets, (const int[]){MAX_SEATS, MAX_SEATS});
        wins[first][class] += winners == vehicle_bit(0);
        wins[!first][class] += winners == vehicle_bit(1);
    }

    for (int i = 0; i < 2; i++) {
        print_message("%s won %d + %d + %d of %d\n", factions[i], wins[i][0], wins[i][1],
                      wins[i][2], ROUNDS);
    }
    for (int i = 0; i < 2; i++) {
        assert_between(wins[i][0] + wins[i][1] + wins[i][2], 0.3 * ROUNDS, 0.6 * ROUNDS);
    }
}
