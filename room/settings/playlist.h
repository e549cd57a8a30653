/* The kinds of quick play, as one table. */
#pragma once

#include "room/settings/room_settings.h"

/* The numbers are part of the wire protocol. */
enum playlist {
    PLAYLIST_NONE,
    PLAYLIST_HUNT,
    PLAYLIST_BRAWL,
    PLAYLIST_TANKS,
    PLAYLIST_COUNT
};

#define PLAYLIST_NAMES "hunt, brawl or tanks"

struct playlist_design {
    const char *name; /* in commands and JSON; NULL for PLAYLIST_NONE */
    const char *title;
    const char *blurb;
    const char *room_name; /* before a number */
    enum room_preset preset;
    bool starts_at_once; /* and otherwise after `quick_wait` and a countdown */
};

/* One from a later version gets PLAYLIST_NONE's row. */
const struct playlist_design *playlist_get(int playlist);

/* In any letter case. PLAYLIST_NONE if there is none of that name. */
enum playlist playlist_find(const char *name);
bool playlist_is_offered(int playlist, const struct ruleset *rules);

/* For the match after the one that was played on `last_map`. `classic` is the shard's defaults. */
struct room_settings playlist_settings(enum playlist playlist, const struct ruleset *rules,
                                       const struct room_settings *classic, int last_map);
