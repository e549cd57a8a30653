#include "room/catalog/campaign_check.h"

#include "base/log.h"
#include "base/macros.h"

static bool check_side(const struct campaign *campaign, const struct ruleset *rules,
                       const struct section *const *sections, int side, struct error *error)
{
    int homes = 0;
    int others = 0;
    for (int i = 0; i < campaign->region_count; i++) {
        if (campaign->regions[i].first_owner == side) {
            (*(campaign->regions[i].home ? &homes : &others))++;
        }
    }

    const struct section *section = sections[MAX(campaign_home(campaign, side), 0)];
    return (homes == 1 && others > 0) ||
           SECTION_FAIL(section, section_line(section, "home"), error,
                        "%s needs one home and at least one other region, and has %d and %d",
                        rules->factions[campaign->factions[side]].id, homes, others);
}

/* A home can't be taken, so no way leads through the enemy's. */
static region_set reach_of(const struct campaign *campaign, int side)
{
    region_set barred = region_bit(campaign_home(campaign, other_side(side)));
    region_set reached = region_bit(campaign_home(campaign, side));
    for (int i = 0; i < campaign->region_count; i++) {
        reached |= campaign_neighbours(campaign, reached & ~barred);
    }
    return reached;
}

static bool check_reach(const struct campaign *campaign, const struct section *const *sections,
                        struct error *error)
{
    region_set reaches[TEAM_SIDES] = {reach_of(campaign, 0), reach_of(campaign, 1)};

    /* One that neither reaches is the cause, where there is one. */
    region_set wanted[] = {reaches[0] | reaches[1], reaches[0] & reaches[1]};
    for (int pass = 0; pass < COUNT_OF(wanted); pass++) {
        for (int i = 0; i < campaign->region_count; i++) {
            int side = (reaches[0] & region_bit(i)) == 0 ? 0 : 1;
            if ((wanted[pass] & region_bit(i)) == 0) {
                return SECTION_FAIL(
                    sections[i], section_line(sections[i], "neighbours"), error,
                    "the region '%s' is cut off: no chain of neighbours leads there "
                    "from '%s' without crossing the enemy's home",
                    campaign->regions[i].id, campaign->regions[campaign_home(campaign, side)].id);
            }
        }
    }
    return true;
}

bool campaign_check(const struct campaign *campaign, const struct ruleset *rules,
                    const struct section *const *sections, struct error *error)
{
    return check_side(campaign, rules, sections, 0, error) &&
           check_side(campaign, rules, sections, 1, error) &&
           check_reach(campaign, sections, error);
}

void campaign_check_tanks(const struct campaign *campaign, const struct ruleset *rules,
                          const struct section *head)
{
    const struct lineup *lineup = &rules->expansion.lineups[THEATRE_LAND];
    for (int point = 0; point < lineup->preset_count; point++) {
        const struct preset *tank = &rules->presets[lineup->presets[point]];
        int side = point % TEAM_SIDES;
        if (tank->faction == campaign->factions[other_side(side)]) {
            log_warning("%s:%d: %s will drive the enemy's %s; list the factions in the order of "
                        "the [land] vehicles in " EXPANSION_FOLDER "game.ini",
                        head->file, section_line(head, "factions"),
                        rules->factions[campaign->factions[side]].id, tank->id);
            return;
        }
    }
}
