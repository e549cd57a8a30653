/* What a room's owner can choose, as one table. The shard checks against it, and the lobby screens
 * are drawn from it. */
#pragma once

#include "base/config/setting.h"
#include "proto/message.h"
#include "room/sim/mode.h"

enum {
    MAX_ROUNDS = 999,
    MAX_ROUND_S = 86400,
    MAX_FREEZE_S = 60,
    BOT_SKILLS = 3,
    LARGEST_PARTY = 8,
    TUNINGS = 6
};

/* The numbers are part of the wire protocol. */
enum room_preset {
    PRESET_CLASSIC,
    PRESET_BRAWL,
    PRESET_CONQUEST,
    PRESET_DUEL,
    ROOM_PRESET_COUNT
};

/* A row's help is its label. */
extern const struct setting_table room_settings_table;

bool room_settings_are_valid(const struct room_settings *settings);

/* Such as "hard" and "land", or "unknown" for one from a later version. */
const char *room_skill_name(int skill);
const char *room_theatre_name(int theatre);

const char *room_preset_name(int preset);

/* Such as "150%", and the same as a percent more or less than usual. */
const char *room_tuning_name(int tuning);
int32_t room_tuning_change(int tuning);

/* Such a room uses nothing that the first release lacks, so it is open to every client. */
static inline bool room_is_classic(const struct room_settings *settings)
{
    return settings->preset == PRESET_CLASSIC;
}

/* Whether a row means anything, given the others. */
bool room_setting_applies(const struct setting *row, const struct room_settings *settings);

/* Otherwise there is only the classic submarine, and players are seated as they join. */
static inline bool room_has_crews(const struct room_settings *settings)
{
    return settings->theatre != 0 || settings->crews;
}

/* Then a spectator could tell a player where the enemy is. */
static inline bool room_limits_sight(const struct room_settings *settings)
{
    return settings->theatre != 0 || settings->large_ocean;
}
