#include "room/war/war_json.h"

#include "base/clock.h"
#include "room/settings/room_settings.h"

static json_t *pack_region(const struct war_view *view, const struct region_listing *region)
{
    json_t *neighbours = json_array();
    for (int i = 0; i < view->regions_count; i++) {
        if (((uint64_t)region->neighbours >> i & 1) != 0) {
            json_array_append_new(neighbours, json_string(view->regions[i].name));
        }
    }

    return json_pack("{ss ss ss si sb sb sI so}", "name", region->name, "theatre",
                     room_theatre_name(region->theatre), "owner", view->sides[region->owner].id,
                     "hold", region->hold, "front", region->is_front, "home", region->is_home,
                     "players", (json_int_t)region->fighters.first + region->fighters.second,
                     "neighbours", neighbours);
}

json_t *war_json(const struct war_view *view)
{
    json_t *regions = json_array();
    for (int i = 0; i < view->regions_count; i++) {
        json_array_append_new(regions, pack_region(view, &view->regions[i]));
    }

    char ends[CLOCK_TEXT_SIZE];
    clock_format(view->ends, ends);
    return json_pack("{ss si ss so}", "campaign", view->campaign, "season", view->season, "ends",
                     ends, "regions", regions);
}
