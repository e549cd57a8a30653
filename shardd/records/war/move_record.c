#include "shardd/records/war/move_record.h"

#include "base/json.h"
#include "base/macros.h"
#include "base/text.h"

/* Far beyond any real one, and far from overflow. */
#define LAST_TIME_S (INT64_C(1) << 40)
#define LARGEST_COUNT 1000000000

/* A number that has its member's name as its key. */
struct number {
    const char *key;
    size_t offset;
    size_t size;
    int64_t low;
    int64_t high;
};

#define MOVE(key, member) \
    key, offsetof(struct war_move, member), SIZE_OF_MEMBER(struct war_move, member)
static const struct number move_numbers[] = {
    {MOVE("kind", kind), MOVE_BATTLE, MOVE_DEADLINE},
    {MOVE("season", season), 1, LARGEST_COUNT},
    {MOVE("time", time_s), 0, LAST_TIME_S},
    {MOVE("region", region), 0, MAX_REGIONS - 1},
    {MOVE("winner", winner), NO_SIDE, 1},
    {MOVE("first_hold", terms.first_hold), 1, FULL_HOLD},
    {MOVE("captured_hold", terms.captured_hold), 1, FULL_HOLD},
    {MOVE("win", terms.win), 1, FULL_HOLD},
    {MOVE("win_against_bots", terms.win_against_bots), 0, FULL_HOLD},
    {MOVE("daily_against_bots", terms.daily_against_bots), 0, LARGEST_COUNT},
    {MOVE("busy_day", terms.busy_day), 1, LARGEST_COUNT},
    {MOVE("region_count", region_count), 1, MAX_REGIONS},
    {MOVE("first_owners", first_owners), INT32_MIN, INT32_MAX},
    {MOVE("season_days", season_days), 1, LARGEST_COUNT},
};

#define MAP(key, member) \
    key, offsetof(struct war_map, member), SIZE_OF_MEMBER(struct war_map, member)
static const struct number map_numbers[] = {
    {MAP("season", season), 1, LARGEST_COUNT},
    {MAP("started", started_s), 0, LAST_TIME_S},
    {MAP("ends", ends_s), 0, INT64_MAX / 2},
    {MAP("winner", winner), NO_SIDE, 1},
    {MAP("day", day), 0, LAST_TIME_S},
    {MAP("first_gain", gained_against_bots[0]), 0, LARGEST_COUNT},
    {MAP("second_gain", gained_against_bots[1]), 0, LARGEST_COUNT},
    {MAP("battles_today", battles_today), 0, LARGEST_COUNT},
    {MAP("battles_yesterday", battles_yesterday), 0, LARGEST_COUNT},
};

static void pack_numbers(json_t *packed, const void *values, const struct number *numbers,
                         int count)
{
    for (const struct number *number = numbers; number < numbers + count; number++) {
        const void *at = (const char *)values + number->offset;
        int64_t value = number->size == sizeof value ? *(const int64_t *)at : *(const int32_t *)at;
        json_object_set_new(packed, number->key, json_integer(value));
    }
}

static bool unpack_numbers(const json_t *packed, void *values, const struct number *numbers,
                           int count)
{
    for (const struct number *number = numbers; number < numbers + count; number++) {
        void *at = (char *)values + number->offset;
        int64_t value = json_get_number(packed, number->key);
        if (value < number->low || value > number->high) {
            return false;
        }

        if (number->size == sizeof value) {
            *(int64_t *)at = value;
        } else {
            *(int32_t *)at = (int32_t)value;
        }
    }
    return true;
}

json_t *move_record_pack(const struct move_record *record)
{
    json_t *packed = json_pack(
        "{ss ss s[ss] ss ss sb}", "campaign", record->campaign, "campaign_name",
        record->campaign_name, "factions", record->factions[0], record->factions[1], "region_name",
        record->region_name, "match", record->match, "against_bots", record->move.is_against_bots);
    pack_numbers(packed, &record->move, move_numbers, COUNT_OF(move_numbers));
    return packed;
}

bool move_record_unpack(json_t *packed, struct move_record *record)
{
    const char *factions[TEAM_SIDES] = {"", ""};
    json_unpack(packed, "{s[ss]}", "factions", &factions[0], &factions[1]);

    *record = (struct move_record){.move.is_against_bots = json_get_flag(packed, "against_bots")};
    TEXT_COPY(record->campaign, json_get_text(packed, "campaign"));
    TEXT_COPY(record->campaign_name, json_get_text(packed, "campaign_name"));
    TEXT_COPY(record->factions[0], factions[0]);
    TEXT_COPY(record->factions[1], factions[1]);
    TEXT_COPY(record->region_name, json_get_text(packed, "region_name"));
    TEXT_COPY(record->match, json_get_text(packed, "match"));
    return unpack_numbers(packed, &record->move, move_numbers, COUNT_OF(move_numbers)) &&
           record->move.region < record->move.region_count;
}

json_t *move_record_pack_map(const struct war_map *map)
{
    json_t *regions = json_array();
    for (int i = 0; i < map->region_count; i++) {
        json_array_append_new(regions, json_pack("[ii]", war_map_owner(map, i), map->holds[i]));
    }

    json_t *packed = json_pack("{sb so}", "is_over", map->is_over, "regions", regions);
    pack_numbers(packed, map, map_numbers, COUNT_OF(map_numbers));
    return packed;
}

bool move_record_unpack_map(json_t *packed, struct war_map *map)
{
    json_t *regions = json_object_get(packed, "regions");
    *map = (struct war_map){.is_over = json_get_flag(packed, "is_over"),
                            .region_count = (int32_t)MIN(json_array_size(regions), MAX_REGIONS)};

    for (int i = 0; i < map->region_count; i++) {
        int owner = 0;
        int hold = 0;
        json_unpack(json_array_get(regions, (size_t)i), "[ii]", &owner, &hold);
        map->owners |= owner == 1 ? region_bit(i) : 0;
        map->holds[i] = (uint8_t)CLAMP(hold, 1, FULL_HOLD);
    }
    return unpack_numbers(packed, map, map_numbers, COUNT_OF(map_numbers));
}
