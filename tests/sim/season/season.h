/* One season of a shard's war: modelled people, and the real rules of the map. docs/campaigns.md
 * describes the model. */
#pragma once

#include "room/war/war_map.h"

enum {
    SEASON_DAYS = 28
};

struct population {
    int people;
    bool is_tireless; /* they play round the clock */
    bool is_skilled;  /* all of them */
};

struct season_record {
    int winner; /* a side, or NO_SIDE */
    double days;
    bool is_conquest; /* it ended before its time */
    int battles;
    int battles_between_people;
    int captures;
    int captures_in_first_day; /* 24 hours from its first battle */
};

struct season_record season_play(const struct campaign *campaign, struct population population,
                                 uint64_t seed);
