#include "room/war/campaign.h"

#include <strings.h>

#include "base/macros.h"

int campaign_find_region(const struct campaign *campaign, const char *name)
{
    for (int i = 0; i < campaign->region_count; i++) {
        const struct region *region = &campaign->regions[i];
        if (strcasecmp(region->id, name) == 0 || strcasecmp(region->name, name) == 0) {
            return i;
        }
    }
    return NO_REGION;
}

int campaign_home(const struct campaign *campaign, int side)
{
    for (int i = 0; i < campaign->region_count; i++) {
        if (campaign->regions[i].home && campaign->regions[i].first_owner == side) {
            return i;
        }
    }
    return NO_REGION;
}

region_set campaign_first_owners(const struct campaign *campaign)
{
    region_set owners = 0;
    for (int i = 0; i < campaign->region_count; i++) {
        if (campaign->regions[i].first_owner == 1) {
            owners |= region_bit(i);
        }
    }
    return owners;
}

region_set campaign_neighbours(const struct campaign *campaign, region_set regions)
{
    region_set neighbours = 0;
    for (int i = 0; i < campaign->region_count; i++) {
        if ((regions & region_bit(i)) != 0) {
            neighbours |= campaign->regions[i].neighbours;
        }
    }
    return neighbours;
}

int campaign_steps(const struct campaign *campaign, int from, int to)
{
    region_set reached = region_bit(from);
    for (int steps = 0; steps < campaign->region_count; steps++) {
        if ((reached & region_bit(to)) != 0) {
            return steps;
        }
        reached |= campaign_neighbours(campaign, reached);
    }
    return -1;
}

int campaign_garrison(const struct campaign *campaign, int side, int region)
{
    int steps = campaign_steps(campaign, campaign_home(campaign, side), region);
    return campaign->garrisons[CLAMP(steps, 1, campaign->garrison_count) - 1];
}
