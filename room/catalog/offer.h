/* What a set of rules offers a room: the lobby checks by these, and its screens list by them. */
#pragma once

#include "room/sim/arena/ruleset.h"

static inline int offer_spawn_points(const struct ruleset *rules, int theatre, int map,
                                     bool large_ocean)
{
    if (theatre == THEATRE_LAND) {
        return map < rules->map_count ? rules->maps[map].spawn_count : 0;
    }
    return large_ocean ? MAX_VEHICLES : rules->sea.spawn_points;
}

static inline bool offer_has_preset(const struct ruleset *rules, int theatre, int faction,
                                    int preset)
{
    return preset >= 0 && preset < rules->preset_count &&
           rules->presets[preset].theatre == theatre &&
           (rules->presets[preset].faction == NO_FACTION ||
            rules->presets[preset].faction == faction);
}
