/* A battle in which bots give the orders, each from its own view, as they do in a match. */
#pragma once

#include "room/bots/bot.h"
#include "tests/support/battle.h"

struct bot_battle {
    struct battle *battle;
    struct world *view;
    struct bot bots[MAX_VEHICLES * MAX_SEATS]; /* in the order of their vehicles and seats */
    int bot_count;
};

/* With a normal bot in each seat that is taken. The battle is from battle_of_crews(). */
struct bot_battle *bot_battle_new(struct battle *battle, uint32_t seed);

/* Runs one tick. */
void bot_battle_step(struct bot_battle *game);
