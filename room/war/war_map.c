#include "room/war/war_map.h"

#include <string.h>

#include "base/clock.h"
#include "base/macros.h"

static struct war_map new_map(int32_t season, int32_t region_count, region_set owners, int32_t hold)
{
    struct war_map map = {
        .season = season, .winner = NO_SIDE, .region_count = region_count, .owners = owners};
    memset(map.holds, hold, (size_t)region_count);
    return map;
}

struct war_map war_map_fresh(const struct campaign *campaign, int32_t season)
{
    return new_map(season, campaign->region_count, campaign_first_owners(campaign),
                   campaign->terms.first_hold);
}

struct war_move war_move_for_battle(const struct campaign *campaign, int32_t season, int region,
                                    int32_t season_days, int64_t time_s)
{
    return (struct war_move){.kind = MOVE_BATTLE,
                             .season = season,
                             .time_s = time_s,
                             .region = region,
                             .winner = NO_SIDE,
                             .terms = campaign->terms,
                             .region_count = campaign->region_count,
                             .first_owners = campaign_first_owners(campaign),
                             .season_days = season_days};
}

region_set war_map_regions_of(const struct war_map *map, int side)
{
    region_set all = (region_set)((UINT64_C(1) << map->region_count) - 1);
    return all & (side == 1 ? map->owners : ~map->owners);
}

region_set war_map_front(const struct war_map *map, const struct campaign *campaign)
{
    region_set front = 0;
    for (int i = 0; i < campaign->region_count; i++) {
        const struct region *region = &campaign->regions[i];
        region_set enemies = war_map_regions_of(map, other_side(war_map_owner(map, i)));
        if (!region->home && (region->neighbours & enemies) != 0) {
            front |= region_bit(i);
        }
    }
    return front;
}

/* Never back, so that a shard with a slow clock can't renew the day's allowance. */
static void turn_day(struct war_map *map, int64_t time_s)
{
    int64_t day = time_s / S_PER_DAY;
    if (day > map->day) {
        map->battles_yesterday = day == map->day + 1 ? map->battles_today : 0;
        map->battles_today = 0;
        memset(map->gained_against_bots, 0, sizeof map->gained_against_bots);
        map->day = day;
    }
}

int32_t war_map_worth(const struct war_map *map, const struct war_terms *terms, int side,
                      bool is_against_bots, int64_t time_s)
{
    struct war_map now = *map;
    turn_day(&now, time_s);
    if (is_against_bots) {
        return CLAMP(terms->daily_against_bots - now.gained_against_bots[side], 0,
                     terms->win_against_bots);
    }

    /* Otherwise chance alone would carry a crowd across the whole map within hours. */
    int64_t battles = MAX(MAX(now.battles_today + 1, now.battles_yesterday), terms->busy_day);
    return (int32_t)MAX((int64_t)terms->win * terms->busy_day / battles, 1);
}

int32_t war_map_gain(const struct war_map *map, const struct war_move *move)
{
    int32_t worth =
        war_map_worth(map, &move->terms, move->winner, move->is_against_bots, move->time_s);
    bool defends = war_map_owner(map, move->region) == move->winner;
    return defends ? MIN(worth, FULL_HOLD - map->holds[move->region]) : worth;
}

int war_map_count(const struct war_map *map, int side)
{
    return __builtin_popcount(war_map_regions_of(map, side));
}

/* By regions, and then by their holds. */
static int leading_side(const struct war_map *map)
{
    int lead = war_map_count(map, 1) - war_map_count(map, 0);
    int lead_in_hold = 0;
    for (int i = 0; i < map->region_count; i++) {
        lead_in_hold += war_map_owner(map, i) == 1 ? map->holds[i] : -map->holds[i];
    }

    lead = lead != 0 ? lead : lead_in_hold;
    if (lead == 0) {
        return NO_SIDE;
    }
    return lead > 0 ? 1 : 0;
}

static enum war_effect end_season(struct war_map *map)
{
    map->is_over = true;
    map->winner = leading_side(map);
    return WAR_SEASON_ENDED;
}

/* It goes by who owns the region now, which may have changed while the battle was fought. */
static enum war_effect shift_hold(struct war_map *map, const struct war_move *move, int32_t worth)
{
    uint8_t *hold = &map->holds[move->region];
    if (war_map_owner(map, move->region) == move->winner) {
        *hold = (uint8_t)MIN(*hold + worth, FULL_HOLD);
        return WAR_STRENGTHENED;
    }
    if (*hold > worth) {
        *hold = (uint8_t)(*hold - worth);
        return WAR_WEAKENED;
    }

    map->owners ^= region_bit(move->region);
    *hold = (uint8_t)move->terms.captured_hold;
    return war_map_count(map, other_side(move->winner)) > 1 ? WAR_TAKEN : end_season(map);
}

static enum war_effect fight(struct war_map *map, const struct war_move *move)
{
    if (move->winner == NO_SIDE) {
        return WAR_DRAWN;
    }

    int32_t worth =
        war_map_worth(map, &move->terms, move->winner, move->is_against_bots, move->time_s);
    int32_t gain = war_map_gain(map, move);
    turn_day(map, move->time_s);
    if (move->is_against_bots) {
        map->gained_against_bots[move->winner] += gain;
    } else {
        map->battles_today++;
    }
    return worth > 0 ? shift_hold(map, move, worth) : WAR_SPENT;
}

/* Not a battle from days before the last one here, which a shard that joins a cluster may bring. */
static bool opens_season(const struct war_map *map, const struct war_move *move)
{
    return move->kind == MOVE_BATTLE && move->season == map->season + 1 &&
           (map->is_over || map->season == 0) && move->time_s / S_PER_DAY >= map->day - 1;
}

enum war_effect war_map_apply(struct war_map *map, const struct war_move *move,
                              struct war_map *before)
{
    if (opens_season(map, move)) {
        *map =
            new_map(move->season, move->region_count, move->first_owners, move->terms.first_hold);
        map->started_s = move->time_s;
        map->ends_s = move->time_s + (int64_t)move->season_days * S_PER_DAY;
    }

    *before = *map;
    if (move->season != map->season || map->is_over) {
        return WAR_TOO_LATE;
    }

    /* A shard that joins a cluster brings the moves of its own seasons, with the same numbers. */
    bool is_in_time = move->time_s > map->started_s - S_PER_DAY && move->time_s < map->ends_s;
    if (move->kind == MOVE_DEADLINE) {
        return move->time_s >= map->ends_s ? end_season(map) : WAR_TOO_LATE;
    }
    return is_in_time ? fight(map, move) : WAR_TOO_LATE;
}
