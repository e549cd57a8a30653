#include "tests/support/bot_battle.h"

#include "room/sync/view.h"

struct bot_battle *bot_battle_new(struct battle *battle, uint32_t seed)
{
    struct bot_battle *game = test_alloc(sizeof *game);
    game->battle = battle;
    game->view = test_alloc(world_size(battle->world->vehicle_count));
    for (int i = 0; i < battle->world->vehicle_count * MAX_SEATS; i++) {
        if (battle->vehicles[i / MAX_SEATS].seats[i % MAX_SEATS].player != NOBODY) {
            bot_init(&game->bots[game->bot_count++], (player_index)i, BOT_NORMAL,
                     seed * 100ULL + (uint64_t)i);
        }
    }
    return game;
}

void bot_battle_step(struct bot_battle *game)
{
    struct battle *battle = game->battle;
    struct sight survey;
    const struct sight *sight = NULL;
    for (struct bot *bot = game->bots; bot < game->bots + game->bot_count; bot++) {
        if (!bot_is_due(bot, battle->world->tick)) {
            continue;
        }
        if (sight == NULL && options_limit_sight(&battle->arena.options)) {
            sight_survey(&survey, &battle->arena, battle->world);
            sight = &survey;
        }
        view_build(game->view, battle->world, sight, bot->player);
        battle->order_count +=
            bot_think(bot, &battle->arena, game->view, battle->orders + battle->order_count);
    }
    battle_run(battle, 1);
}
