#include "shardd/records/war/situation_view.h"

#include <string.h>

#include "base/clock.h"
#include "base/macros.h"
#include "base/text.h"

static void describe_sides(const struct situation *situation, const struct catalog *catalog,
                           const struct war_map *map, int64_t now_s, struct war_view *view)
{
    const struct war_terms *terms = &catalog->campaign.terms;

    view->sides_count = TEAM_SIDES;
    for (int side = 0; side < TEAM_SIDES; side++) {
        const struct faction *faction = &catalog->rules.factions[catalog->campaign.factions[side]];
        struct war_side *row = &view->sides[side];
        TEXT_COPY(row->id, faction->id);
        TEXT_COPY(row->name, faction->name);
        row->active = situation->active[side];
        row->worth = war_map_worth(map, terms, side, false, now_s);
        row->worth_against_bots = war_map_worth(map, terms, side, true, now_s);
    }
}

static void describe_regions(const struct campaign *campaign, const struct war_map *map,
                             struct war_view *view)
{
    region_set front = war_map_front(map, campaign);
    view->regions_count = campaign->region_count;
    for (int i = 0; i < campaign->region_count; i++) {
        const struct region *region = &campaign->regions[i];
        struct region_listing *row = &view->regions[i];
        TEXT_COPY(row->name, region->name);
        row->theatre = region->theatre;
        row->neighbours = region->neighbours;
        row->owner = war_map_owner(map, i);
        row->hold = map->holds[i];
        row->is_home = region->home;
        row->is_front = (front & region_bit(i)) != 0;
    }
}

void situation_view_describe(const struct situation *situation, const struct catalog *catalog,
                             int64_t now_s, struct war_view *view)
{
    const struct campaign *campaign = &catalog->campaign;
    struct war_map map = situation_map(situation, campaign);
    view->season = map.season;
    view->ends = map.ends_s;
    view->has_begun = map.started_s != 0;
    TEXT_COPY(view->campaign, campaign->name);
    describe_sides(situation, catalog, &map, now_s, view);
    describe_regions(campaign, &map, view);

    view->leaders_count = situation->leaders.count;
    view->last_honours_count = situation->last_honours.count;
    view->last_winner = situation->last_winner + 1;
    memcpy(view->leaders, situation->leaders.all, sizeof view->leaders);
    memcpy(view->last_honours, situation->last_honours.all, sizeof view->last_honours);
}

void situation_view_set_clock(struct war_view *view, int32_t season_days, int64_t now_s)
{
    if (view->season != 0 && !view->has_begun) {
        view->ends = now_s + (int64_t)season_days * S_PER_DAY;
    }
    view->ends_in_s = (int32_t)CLAMP(view->ends - now_s, 0, INT32_MAX);
}
