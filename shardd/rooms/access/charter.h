/* What an admin has laid down for each standing room: its rules, who may play, and when. A charter
 * outlives its room, and finds it by name. Owned by the main loop. */
#pragma once

#include "base/name.h"
#include "room/settings/room_settings.h"
#include "room/sim/arena/ruleset.h"

enum {
    MAX_CHARTERS = 32,
    MAX_ROSTER = 100,
    ZONE_NAME_SIZE = 64,
};

struct listed_player {
    struct name name;
    int side;       /* or NO_SIDE */
    int32_t called; /* the id under which they were last called to the coming match, or 0 */
};

struct room_roster {
    bool is_set; /* it stays so when its last player is erased */
    int count;
    struct listed_player all[MAX_ROSTER];
};

/* Zeros for none. */
struct timetable {
    int64_t starts_s;
    int64_t weekly_since_s;    /* 0 if it is only once */
    char zone[ZONE_NAME_SIZE]; /* as ICU names it */
    bool is_near;              /* its players are being called */
};

struct house_rules {
    struct room_settings settings;
    bool has_bots;
    char region[ASSET_ID_SIZE]; /* its id, or empty */
};

struct charter {
    struct name name;
    struct house_rules rules;
    struct room_roster roster;
    struct timetable timetable;
};

struct charters {
    struct charter *all;
    int count;
};

/* Each returns NULL if there is none. A pointer lasts until a charter is added or removed. */
struct charter *charters_find(const struct charters *charters, const char *folded);
const struct listed_player *charter_find_entry(const struct room_roster *roster,
                                               const char *folded);

/* Whether that name may play. The charter may be NULL. */
bool charter_admits(const struct charter *charter, const char *folded);

/* The side that it gives that name, or NO_SIDE. The charter may be NULL. */
int charter_side_of(const struct charter *charter, const char *folded);

/* Those who stay on it are not called again. */
void charter_take_roster(struct charter *charter, struct room_roster *roster);
