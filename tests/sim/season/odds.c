#include "tests/sim/season/odds.h"

#include <math.h>

#include "tests/support/test.h"

/* All in log odds. What one vehicle adds to its side: */
static const double strengths[][BOT_SKILL_COUNT] = {
    [THEATRE_SEA] = {-1.7, 0, 0},
    [THEATRE_LAND] = {-2.2, 0, 4.0},
};

/* And what the first side has from its tanks and spawn points. At sea the sides are alike. */
static const struct {
    const char *map;
    double edge;
} first_side_edges[] = {{"old-mill", -0.30}, {"three-bridges", 0.16}};

static double first_side_edge(const struct region *region)
{
    if (region->theatre == THEATRE_SEA) {
        return 0;
    }

    const char *map = test_catalog()->rules.maps[region->map].id;
    for (int i = 0; i < COUNT_OF(first_side_edges); i++) {
        if (strcmp(first_side_edges[i].map, map) == 0) {
            return first_side_edges[i].edge;
        }
    }
    fail_msg("%s needs a row in first_side_edges", map);
    return 0;
}

static int average_skill(const struct squad squads[TEAM_SIDES])
{
    int people = squads[0].people + squads[1].people;
    int total = 0;
    for (int side = 0; side < TEAM_SIDES; side++) {
        for (int i = 0; i < squads[side].people; i++) {
            total += (int)squads[side].skills[i];
        }
    }
    return (total + people / 2) / MAX(people, 1);
}

static int bot_skill(const struct campaign *campaign, int region,
                     const struct squad squads[TEAM_SIDES], int side)
{
    if (squads[side].people == 0) {
        return campaign_garrison(campaign, side, region);
    }

    int usual = average_skill(squads);
    return squads[other_side(side)].people == 0 ? MAX(usual, campaign->allies) : usual;
}

double odds_of_first_side(const struct campaign *campaign, int region,
                          const struct squad squads[TEAM_SIDES])
{
    const double *strength = strengths[campaign->regions[region].theatre];
    double lead = first_side_edge(&campaign->regions[region]);
    for (int side = 0; side < TEAM_SIDES; side++) {
        const struct squad *squad = &squads[side];
        int bots = bot_skill(campaign, region, squads, side);
        for (int i = 0; i < VEHICLES_A_SIDE; i++) {
            double added = strength[i < squad->people ? (int)squad->skills[i] : bots];
            lead += side == 0 ? added : -added;
        }
    }
    return 1 / (1 + exp(-lead));
}
