#include "room/settings/room_preset.h"

#include "room/settings/offer.h"

static const struct room_settings presets[ROOM_PRESET_COUNT] = {
    [PRESET_BRAWL] = {.mode = MODE_DEATHMATCH,
                      .size = 6,
                      .rounds = 1,
                      .time_per_round = 180,
                      .hit_points = true,
                      .islands = COVER_SPARSE},
    [PRESET_CONQUEST] = {.mode = MODE_CONQUEST,
                         .theatre = THEATRE_LAND,
                         .teams = true,
                         .size = 8,
                         .rounds = 1,
                         .time_per_round = 300,
                         .hit_points = true},
    [PRESET_DUEL] =
        {.mode = MODE_STANDARD, .size = 2, .rounds = 5, .time_per_round = 90, .hit_points = true},
};

struct room_settings room_preset_settings(enum room_preset preset, const struct ruleset *rules,
                                          const struct room_settings *classic)
{
    if (preset == PRESET_CLASSIC) {
        return *classic;
    }

    struct room_settings settings = presets[preset];
    settings.preset = preset;
    settings.freeze_time = classic->freeze_time;
    settings.pass_on = true;
    settings.latecomers = true;
    settings.map = rules->expansion.lineups[THEATRE_LAND].maps[0];
    settings.size = MIN(settings.size, offer_spawn_points(rules, &settings));
    return settings;
}
