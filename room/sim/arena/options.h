/* What a room's owner chose, in the simulation's terms. Zero is the classic game at sea. */
#pragma once

#include "room/sim/arena/ruleset.h"

enum island_cover {
    COVER_NORMAL,
    COVER_NONE,
    COVER_SPARSE,
    COVER_DENSE
};

/* Percent by which every weapon differs from its file. */
struct tuning {
    int32_t damage;
    int32_t speed;
    int32_t loading;
};

struct game_options {
    int32_t mode;
    int32_t rounds; /* 0 for no limit */
    int32_t round_ticks;
    int32_t freeze_ticks;
    int32_t vehicle_count;
    bool teams;
    bool friendly_fire;

    /* Outside classic rooms. */
    bool is_expanded;
    bool has_zones;
    struct tuning tuning;

    int32_t theatre;
    int32_t map;

    /* At sea. */
    int32_t cover;
    bool hit_points;
    bool coastlines;
    bool volcanoes;
    bool large_ocean;
};

static inline bool options_limit_sight(const struct game_options *options)
{
    return options->theatre == THEATRE_LAND || options->large_ocean;
}

static inline int32_t options_weapon_damage(const struct game_options *options,
                                            const struct weapon *weapon)
{
    return weapon->damage * (100 + options->tuning.damage) / 100;
}

static inline int32_t options_weapon_speed(const struct game_options *options,
                                           const struct weapon *weapon)
{
    return int_clamp(weapon->speed * (100 + options->tuning.speed) / 100, 0, INT16_MAX);
}

static inline int32_t options_load_ticks(const struct game_options *options,
                                         const struct weapon *weapon)
{
    return int_clamp(weapon->load_time * (100 + options->tuning.loading) / 100, 1, INT32_MAX);
}

/* In team modes, spawn points belong to the two sides by turns. */
static inline int options_side_of_point(bool teams, int point)
{
    return teams ? point % 2 : point;
}
