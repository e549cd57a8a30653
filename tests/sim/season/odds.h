/* Who wins a battle, without fighting it. The figures are fitted to battlefield_test's. */
#pragma once

#include "room/bots/bot.h"
#include "room/war/campaign.h"

enum {
    VEHICLES_A_SIDE = 4
};

/* A person plays as well as a bot of some skill. */
struct squad {
    int people;
    enum bot_skill skills[VEHICLES_A_SIDE];
};

/* From 0 to 1, with bots in the empty places as on a shard. Some side must have a person. */
double odds_of_first_side(const struct campaign *campaign, int region,
                          const struct squad squads[TEAM_SIDES]);
