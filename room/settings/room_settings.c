#include "room/settings/room_settings.h"

static const char *const theatres[] = {"sea", "land", NULL};
static const char *const covers[] = {"normal", "none", "sparse", "dense", NULL};

/* In a ring, so that the last ones are a step down from the first. */
static const struct {
    const char *name;
    int32_t change;
} tunings[TUNINGS] = {{"100%", 0},   {"125%", 25}, {"150%", 50},
                      {"200%", 100}, {"50%", -50}, {"75%", -25}};

#define ROW(member) SETTING_AT(struct room_settings, member)
#define SWITCH(member) ROW(member), SETTING_SWITCH, "no", 0, 1
#define TUNING(member) \
    ROW(member), SETTING_CHOICE, "100%", 0, TUNINGS - 1, .name_choice = room_tuning_name
static const struct setting rows[] = {
    {ROW(preset), SETTING_CHOICE, "classic", 0, ROOM_PRESET_COUNT - 1,
     .name_choice = room_preset_name, .help = "Preset",
     .detail = "Sets all the rules at once. Only classic admits older clients."},
    {ROW(mode), SETTING_CHOICE, "standard", 0, MODE_COUNT - 1, .name_choice = mode_name,
     .help = "Mode", .detail = "How a round is won."},
    {ROW(theatre), SETTING_CHOICE, "sea", 0, COUNT_OF(theatres) - 2, .choices = theatres,
     .help = "Theatre", .detail = "Submarines among islands, or tanks with crews."},
    {ROW(map), SETTING_NUMBER, "0", 0, 255, .help = "Map",
     .detail = "The ground that every round is played on."},
    {SWITCH(teams), .help = "Teams",
     .detail = "Odd spawn points are side A, and even ones side B."},
    {SWITCH(friendly_fire), .help = "Friendly fire", .detail = "Weapons harm their own side too."},
    {ROW(size), SETTING_NUMBER, "6", 2, MAX_ROOM_POINTS, .help = "Vehicles",
     .detail = "How many spawn points there are."},
    {ROW(rounds), SETTING_NUMBER, "5", 0, MAX_ROUNDS, .help = "Rounds",
     .detail = "How many make a match. With 0 it goes on until you end it."},
    {ROW(time_per_round), SETTING_NUMBER, "120", 1, MAX_ROUND_S, .help = "Seconds a round",
     .detail = "The longest that a round lasts."},
    {ROW(freeze_time), SETTING_NUMBER, "3", 0, MAX_FREEZE_S, .help = "Countdown seconds",
     .detail = "Before each round, while nothing moves."},
    {SWITCH(crews), .help = "Crewed submarines",
     .detail = "Players choose vessels, and can share one."},
    {SWITCH(hit_points), .help = "Hit points",
     .detail = "A weapon does damage. Otherwise one hit sinks."},
    {ROW(islands), SETTING_CHOICE, "normal", 0, COUNT_OF(covers) - 2, .choices = covers,
     .help = "Islands", .detail = "How much of the sea is land."},
    {SWITCH(coastlines), .help = "Rough coasts", .detail = "Islands have bays and headlands."},
    {SWITCH(volcanoes), .help = "Volcanoes",
     .detail = "Now and then the water bubbles, and sinks what stays in it."},
    {SWITCH(large_ocean), .help = "Large ocean",
     .detail = "A far larger sea with limited sight, for up to 32 vessels."},
    {TUNING(damage), .help = "Damage",
     .detail = "The harm that every weapon does, where there are hit points."},
    {TUNING(shot_speed), .help = "Weapon speed", .detail = "How fast torpedoes and shells go."},
    {TUNING(loading), .help = "Loading time", .detail = "How long every weapon takes to load."},
    {SWITCH(watchable), .help = "Spectators",
     .detail = "They see everything, and could tell a friend."},
    {SWITCH(latecomers), .help = "Latecomers",
     .detail = "People may join the running match, in place of bots."},
    {SWITCH(pass_on), .help = "Stays if owner goes",
     .detail = "Whoever has been here longest then owns the room."},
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

    bool uses_expansion = settings->mode >= CLASSIC_MODE_COUNT || settings->latecomers ||
                          settings->damage != 0 || settings->shot_speed != 0 ||
                          settings->loading != 0;
    return !(uses_expansion && room_is_classic(settings)) &&
           (settings->teams || !mode_get(settings->mode)->has_zones);
}

const char *room_preset_name(int preset)
{
    static const char *const names[ROOM_PRESET_COUNT] = {"classic", "brawl", "conquest", "duel"};
    return preset >= 0 && preset < ROOM_PRESET_COUNT ? names[preset] : "unknown";
}

const char *room_tuning_name(int tuning)
{
    return tunings[tuning % TUNINGS].name;
}

int32_t room_tuning_change(int tuning)
{
    return tunings[tuning % TUNINGS].change;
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

#define IS(row, member) ((row)->offset == offsetof(struct room_settings, member))
bool room_setting_applies(const struct setting *row, const struct room_settings *settings)
{
    if (IS(row, map)) {
        return settings->theatre == THEATRE_LAND;
    }
    if (IS(row, teams)) {
        return !mode_get(settings->mode)->has_zones;
    }
    if (IS(row, friendly_fire)) {
        return settings->teams;
    }
    if (IS(row, watchable)) {
        return room_limits_sight(settings);
    }
    if (IS(row, latecomers) || IS(row, damage) || IS(row, shot_speed) || IS(row, loading)) {
        return !room_is_classic(settings);
    }

    bool is_for_sea = IS(row, crews) || IS(row, hit_points) || IS(row, islands) ||
                      IS(row, coastlines) || IS(row, volcanoes) || IS(row, large_ocean);
    return settings->theatre == THEATRE_SEA || !is_for_sea;
}
