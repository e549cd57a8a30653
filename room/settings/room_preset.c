#include "room/settings/room_preset.h"

#include <string.h>

#include "room/settings/offer.h"
#include "room/sim/mode.h"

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

void room_preset_follow_change(struct room_settings *settings, const struct setting *changed,
                               const struct ruleset *rules, const struct room_settings *classic,
                               int member_count)
{
    if (strcmp(changed->key, "preset") == 0) {
        *settings = room_preset_settings((enum room_preset)settings->preset, rules, classic);

        /* Otherwise a preset for few would stand in the way of those beyond it. */
        settings->size = MAX(settings->size, room_has_crews(settings) ? 0 : member_count);
    }
    settings->teams = settings->teams || mode_get(settings->mode)->has_zones;

    /* Another map or theatre brings its own number of spawn points. */
    settings->map = MIN(settings->map, MAX(offer_map_count(rules, settings) - 1, 0));
    int points = offer_spawn_points(rules, settings);
    settings->size = strcmp(changed->key, "map") == 0 ? points : MIN(settings->size, points);
}
