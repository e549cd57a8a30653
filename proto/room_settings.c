#include "proto/room_settings.h"

static const char *const modes[] = {"standard", "deathmatch", NULL};

#define ROW(member) SETTING_AT(struct room_settings, member)
static const struct setting rows[] = {
    {ROW(mode), SETTING_CHOICE, "standard", 0, COUNT_OF(modes) - 2, .choices = modes,
     .help = "Mode"},
    {ROW(size), SETTING_NUMBER, "6", 2, MAX_ROOM_POINTS, .help = "Vehicles"},
    {ROW(rounds), SETTING_NUMBER, "5", 0, MAX_ROUNDS, .help = "Rounds"},
    {ROW(time_per_round), SETTING_NUMBER, "120", 1, MAX_ROUND_S, .help = "Seconds a round"},
    {ROW(freeze_time), SETTING_NUMBER, "3", 0, MAX_FREEZE_S, .help = "Countdown seconds"},
    {ROW(pass_on), SETTING_SWITCH, "no", 0, 1, .help = "Stays if owner goes"},
};

const struct setting_table room_settings_table = {rows, COUNT_OF(rows)};

bool room_settings_are_valid(const struct room_settings *settings)
{
    for (int i = 0; i < COUNT_OF(rows); i++) {
        int32_t value = setting_number(&rows[i], settings);
        if (value < rows[i].low || value > rows[i].high) {
            return false;
        }
    }
    return true;
}

const char *room_mode_name(int mode)
{
    return mode >= 0 && mode < COUNT_OF(modes) - 1 ? modes[mode] : "unknown";
}

const char *room_skill_name(int skill)
{
    static const char *const names[BOT_SKILLS] = {"easy", "normal", "hard"};
    return skill >= 0 && skill < BOT_SKILLS ? names[skill] : "unknown";
}
