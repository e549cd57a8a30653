/* All that is shown of a campaign's war, read in one go. */
#pragma once

#include "room/war/war_map.h"
#include "shardd/records/war/merits.h"

struct situation {
    char campaign[CAMPAIGN_KEY_SIZE];
    int32_t season;
    struct war_map map; /* zeros before the season's first battle */
    int64_t moved_s;    /* when the latest move was made, or 0 */
    int32_t active[TEAM_SIDES];
    struct honours leaders;

    int32_t last_winner; /* of the season before, or NO_SIDE */
    struct honours last_honours;
};

/* Sets all but `campaign`, by which it goes. */
void situation_read(struct database *database, struct situation *situation, int64_t now_s);

/* Its map, or the one that its season will start with. */
struct war_map situation_map(const struct situation *situation, const struct campaign *campaign);
