/* What a set of rules offers a room: the lobby checks by these, and its screens list by them. */
#pragma once

#include "room/settings/room_settings.h"

static inline int offer_map_count(const struct ruleset *rules, const struct room_settings *settings)
{
    return room_is_classic(settings) ? rules->classic.maps : rules->map_count;
}

static inline int offer_spawn_points(const struct ruleset *rules,
                                     const struct room_settings *settings)
{
    if (settings->theatre == THEATRE_LAND) {
        return settings->map < offer_map_count(rules, settings)
                   ? rules->maps[settings->map].spawn_count
                   : 0;
    }
    if (settings->large_ocean) {
        return MAX_VEHICLES;
    }
    return room_is_classic(settings) ? rules->sea.spawn_points
                                     : MAX(rules->sea.spawn_points, LARGEST_PARTY);
}

static inline bool offer_has_preset(const struct ruleset *rules,
                                    const struct room_settings *settings, int faction, int preset)
{
    int count = room_is_classic(settings) ? rules->classic.presets : rules->preset_count;
    return preset >= 0 && preset < count && rules->presets[preset].theatre == settings->theatre &&
           (rules->presets[preset].faction == NO_FACTION ||
            rules->presets[preset].faction == faction);
}

/* The vehicle at a spawn point where nobody chooses one. */
static inline preset_id offer_standard_preset(const struct ruleset *rules,
                                              const struct room_settings *settings, int point)
{
    const struct lineup *lineup = &rules->expansion.lineups[settings->theatre];
    return room_is_classic(settings) ? rules->classic_preset
                                     : lineup->presets[point % lineup->preset_count];
}

static inline bool offer_has_settings(const struct ruleset *rules,
                                      const struct room_settings *settings)
{
    return room_settings_are_valid(settings) &&
           (room_is_classic(settings) || rules->expansion.is_present) &&
           settings->size <= offer_spawn_points(rules, settings);
}
