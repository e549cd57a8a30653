/* Who holds what in one season, and how a move changes that. It is a function of the moves and
 * their order alone, so every shard of a cluster works out the same, whatever its own assets. */
#pragma once

#include "room/war/campaign.h"

struct war_map {
    int32_t season;    /* from 1 */
    int64_t started_s; /* at its first battle; 0 before that */
    int64_t ends_s;    /* at the latest, once it has started */
    bool is_over;
    int32_t winner; /* if so, a side or NO_SIDE */

    int32_t region_count;
    region_set owners; /* side 1's */
    uint8_t holds[MAX_REGIONS];

    int64_t day; /* since 1970 in UTC, of its latest battle */
    int32_t gained_against_bots[TEAM_SIDES];
    int32_t battles_today; /* between people */
    int32_t battles_yesterday;
};

enum war_move_kind {
    MOVE_BATTLE,
    MOVE_DEADLINE, /* the season's time has run out */
};

/* It carries all that is needed to make it. */
struct war_move {
    enum war_move_kind kind;
    int32_t season;
    int64_t time_s;

    int32_t region;
    int32_t winner; /* a side, or NO_SIDE for a draw */
    bool is_against_bots;
    struct war_terms terms;

    /* For the season's first. */
    int32_t region_count;
    region_set first_owners;
    int32_t season_days;
};

/* A season before its first battle. */
struct war_map war_map_fresh(const struct campaign *campaign, int32_t season);

/* A draw between people, for the caller to change. */
struct war_move war_move_for_battle(const struct campaign *campaign, int32_t season, int region,
                                    int32_t season_days, int64_t time_s);

/* `map` is the one after the last move, or zeros before any. Returns what the move came to, and
 * changes nothing if that is WAR_TOO_LATE. `before` gets the map that it was made on. */
enum war_effect war_map_apply(struct war_map *map, const struct war_move *move,
                              struct war_map *before);

/* What a side's win would take off a region's hold, or add to it, at that time. */
int32_t war_map_worth(const struct war_map *map, const struct war_terms *terms, int side,
                      bool is_against_bots, int64_t time_s);

/* The same for a battle's winners, and no more than their own region's hold can still rise. */
int32_t war_map_gain(const struct war_map *map, const struct war_move *move);

region_set war_map_regions_of(const struct war_map *map, int side);
int war_map_count(const struct war_map *map, int side);

/* Those that border the enemy, but for the homes. */
region_set war_map_front(const struct war_map *map, const struct campaign *campaign);

static inline int war_map_owner(const struct war_map *map, int region)
{
    return (map->owners & region_bit(region)) != 0 ? 1 : 0;
}
