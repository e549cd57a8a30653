#include "room/settings/playlist.h"

#include <strings.h>

#include "room/settings/room_preset.h"

static const struct playlist_design playlists[PLAYLIST_COUNT] = {
    [PLAYLIST_HUNT] = {"hunt", "Hunt", "One life, one hit", "Quick play", PRESET_CLASSIC},
    [PLAYLIST_BRAWL] = {"brawl", "Brawl", "Sink and return", "Brawl", PRESET_BRAWL, true},
    [PLAYLIST_TANKS] = {"tanks", "Tanks", "Two teams, 3 zones", "Tanks", PRESET_CONQUEST, true},
};

const struct playlist_design *playlist_get(int playlist)
{
    return &playlists[playlist > 0 && playlist < PLAYLIST_COUNT ? playlist : PLAYLIST_NONE];
}

enum playlist playlist_find(const char *name)
{
    for (enum playlist playlist = PLAYLIST_HUNT; playlist < PLAYLIST_COUNT; playlist++) {
        if (strcasecmp(playlists[playlist].name, name) == 0) {
            return playlist;
        }
    }
    return PLAYLIST_NONE;
}

bool playlist_is_offered(int playlist, const struct ruleset *rules)
{
    const struct playlist_design *design = playlist_get(playlist);
    return design->name != NULL &&
           (design->preset == PRESET_CLASSIC || rules->expansion.is_present);
}

/* The size is one that every map has room for, so that nobody is left over. */
static void take_next_map(struct room_settings *settings, const struct ruleset *rules, int last_map)
{
    const struct lineup *lineup = &rules->expansion.lineups[THEATRE_LAND];
    for (int i = 0; i < lineup->map_count; i++) {
        settings->size = MIN(settings->size, rules->maps[lineup->maps[i]].spawn_count);
        if (lineup->maps[i] == last_map) {
            settings->map = lineup->maps[(i + 1) % lineup->map_count];
        }
    }
}

struct room_settings playlist_settings(enum playlist playlist, const struct ruleset *rules,
                                       const struct room_settings *classic, int last_map)
{
    const struct playlist_design *design = playlist_get(playlist);
    struct room_settings settings = room_preset_settings(design->preset, rules, classic);
    if (design->starts_at_once) {
        settings.freeze_time = 0;
    }
    if (settings.theatre == THEATRE_LAND) {
        take_next_map(&settings, rules, last_map);
    }
    return settings;
}
