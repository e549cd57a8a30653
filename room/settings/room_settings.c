#include "room/settings/room_settings.h"

static const char *const theatres[] = {"sea", "land", NULL};
static const char *const covers[] = {"normal", "none", "sparse", "dense", NULL};

#define ROW(member) SETTING_AT(struct room_settings, member)
static const struct setting rows[] = {
    {ROW(mode), SETTING_CHOICE, "standard", 0, MODE_COUNT - 1, .name_choice = mode_name,
     .help = "Mode"},
    {ROW(theatre), SETTING_CHOICE, "sea", 0, COUNT_OF(theatres) - 2, .choices = theatres,
     .help = "Theatre"},
    {ROW(map), SETTING_NUMBER, "0", 0, 255, .help = "Map"},
    {ROW(teams), SETTING_SWITCH, "no", 0, 1, .help = "Teams"},
    {ROW(friendly_fire), SETTING_SWITCH, "no", 0, 1, .help = "Friendly fire"},
    {ROW(size), SETTING_NUMBER, "6", 2, MAX_ROOM_POINTS, .help = "Vehicles"},
    {ROW(rounds), SETTING_NUMBER, "5", 0, MAX_ROUNDS, .help = "Rounds"},
    {ROW(time_per_round), SETTING_NUMBER, "120", 1, MAX_ROUND_S, .help = "Seconds a round"},
    {ROW(freeze_time), SETTING_NUMBER, "3", 0, MAX_FREEZE_S, .help = "Countdown seconds"},
    {ROW(crews), SETTING_SWITCH, "no", 0, 1, .help = "Crewed submarines"},
    {ROW(hit_points), SETTING_SWITCH, "no", 0, 1, .help = "Hit points"},
    {ROW(islands), SETTING_CHOICE, "normal", 0, COUNT_OF(covers) - 2, .choices = covers,
     .help = "Islands"},
    {ROW(coastlines), SETTING_SWITCH, "no", 0, 1, .help = "Rough coasts"},
    {ROW(volcanoes), SETTING_SWITCH, "no", 0, 1, .help = "Volcanoes"},
    {ROW(large_ocean), SETTING_SWITCH, "no", 0, 1, .help = "Large ocean"},
    {ROW(watchable), SETTING_SWITCH, "no", 0, 1, .help = "Spectators"},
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

const char *room_skill_name(int skill)
{
    static const char *const names[BOT_SKILLS] = {"easy", "normal", "hard"};
    return skill >= 0 && skill < BOT_SKILLS ? names[skill] : "unknown";
}

const char *room_theatre_name(int theatre)
{
    return theatre >= 0 && theatre < COUNT_OF(theatres) - 1 ? theatres[theatre] : "unknown";
}

bool room_setting_applies(const struct setting *row, const struct room_settings *settings)
{
    if (row->offset == offsetof(struct room_settings, map)) {
        return settings->theatre != 0;
    }
    if (row->offset == offsetof(struct room_settings, friendly_fire)) {
        return settings->teams;
    }
    if (row->offset == offsetof(struct room_settings, watchable)) {
        return room_limits_sight(settings);
    }
    return settings->theatre == 0 || row->offset < offsetof(struct room_settings, crews) ||
           row->offset > offsetof(struct room_settings, large_ocean);
}
