#include "room/war/battlefield.h"

#include "base/macros.h"
#include "room/settings/offer.h"
#include "room/settings/room_preset.h"

struct room_settings battlefield_settings(const struct campaign *campaign, int region,
                                          const struct ruleset *rules,
                                          const struct room_settings *classic)
{
    const struct region *field = &campaign->regions[region];
    struct room_settings settings = room_preset_settings(PRESET_CONQUEST, rules, classic);
    settings.time_per_round = campaign->battle_time;
    settings.freeze_time = 0;
    settings.theatre = field->theatre;
    settings.map = field->map;
    settings.islands = field->islands;
    settings.coastlines = field->coastlines;
    settings.volcanoes = field->volcanoes;

    /* Every battle has as many places, so that its people all fit into the next. */
    settings.size = USUAL_SPAWN_POINTS;
    return settings;
}
