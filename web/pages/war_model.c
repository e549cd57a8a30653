#include "web/pages/war_model.h"

#include "base/clock.h"
#include "web/source/public.h"

static json_t *pack_sides(const struct catalog *catalog, const struct war_view *view)
{
    int held[TEAM_SIDES] = {0};
    for (int i = 0; i < view->regions_count; i++) {
        held[view->regions[i].owner]++;
    }

    json_t *sides = json_array();
    for (int side = 0; side < TEAM_SIDES; side++) {
        const struct faction *faction = &catalog->rules.factions[catalog->campaign.factions[side]];
        json_array_append_new(sides, json_pack("{ss ss si si}", "name", faction->name, "motto",
                                               faction->motto, "held", held[side], "active",
                                               view->sides[side].active));
    }
    return sides;
}

static json_t *pack_region(const struct catalog *catalog, const struct war_view *view, int index)
{
    const struct region_listing *region = &view->regions[index];
    bool is_sea = region->theatre == THEATRE_SEA;
    const char *map =
        is_sea ? NULL : catalog->rules.maps[catalog->campaign.regions[index].map].name;
    return json_pack("{ss si si sb sb sb ss? si}", "name", region->name, "owner", region->owner,
                     "hold", region->hold, "is_home", region->is_home, "is_front", region->is_front,
                     "is_sea", is_sea, "map", map, "fighters",
                     region->fighters.first + region->fighters.second);
}

static json_t *pack_leaders(const struct war_view *view)
{
    json_t *leaders = json_array();
    for (int i = 0; i < view->leaders_count; i++) {
        const struct honour *leader = &view->leaders[i];
        json_array_append_new(leaders, json_pack("{ss si si}", "name", leader->name, "side",
                                                 leader->side, "merit", leader->merit));
    }
    return leaders;
}

json_t *war_model(struct site *site, const struct survey *survey)
{
    struct archive *archive = &site->archive;
    const struct catalog *catalog = archive->catalog;
    struct war_view view;
    if (!public_war(archive, survey, &view)) {
        return NULL;
    }

    json_t *regions = json_array();
    region_set owners = 0;
    for (int i = 0; i < view.regions_count; i++) {
        json_array_append_new(regions, pack_region(catalog, &view, i));
        if (view.regions[i].owner == 1) {
            owners |= region_bit(i);
        }
    }

    char ends[CLOCK_TEXT_SIZE];
    clock_format(view.ends, ends);
    return json_pack("{ss si sb ss so so so sO}", "campaign", view.campaign, "season", view.season,
                     "has_begun", view.has_begun, "ends", ends, "sides", pack_sides(catalog, &view),
                     "regions", regions, "leaders", pack_leaders(&view), "map",
                     atlas_shapes(&site->atlas, &catalog->campaign, archive->catalog_sum, owners));
}
