#include "shardd/war/targets.h"

/* Each outweighs all below it. */
enum {
    APPEAL_OF_NEARNESS = 1,
    APPEAL_PER_HOLD = 2,
    APPEAL_OF_ATTACK = 4 * FULL_HOLD,
    APPEAL_OF_CREWS = 8 * FULL_HOLD,
};

int targets_choose(const struct war *war, int side, int near, bool needs_crews)
{
    const struct campaign *campaign = war_campaign(war);
    struct war_map map = war_present_map(war);
    region_set front = war_map_front(&map, campaign);
    region_set beside = near != NO_REGION ? campaign->regions[near].neighbours : 0;

    int best = NO_REGION;
    int best_appeal = -1;
    for (int i = 0; i < campaign->region_count; i++) {
        int appeal = APPEAL_PER_HOLD * (FULL_HOLD - map.holds[i]);
        appeal += (beside & region_bit(i)) != 0 ? APPEAL_OF_NEARNESS : 0;
        appeal += needs_crews && campaign->regions[i].theatre == THEATRE_LAND ? APPEAL_OF_CREWS : 0;
        appeal += war_map_owner(&map, i) != side ? APPEAL_OF_ATTACK : 0;
        if ((front & region_bit(i)) != 0 && appeal > best_appeal) {
            best = i;
            best_appeal = appeal;
        }
    }
    return best;
}

bool targets_is_open(const struct war *war, const struct stake *stake, bool has_attackers)
{
    struct war_map map = war_present_map(war);
    return war_has_on_front(war, stake->region) &&
           war_map_owner(&map, stake->region) == stake->defender &&
           (has_attackers || map.holds[stake->region] < FULL_HOLD);
}
