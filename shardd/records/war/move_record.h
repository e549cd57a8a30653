/* A move of a war with all that is stored about it, and the JSON of moves and maps. That is in the
 * database and in a cluster's log, so keys may be added but never changed. */
#pragma once

#include <jansson.h>

#include "room/war/war_map.h"

struct fighter {
    int64_t account;
    int32_t side;
};

struct move_record {
    char campaign[CAMPAIGN_KEY_SIZE];
    struct war_move move;

    /* For the history, which outlasts the assets. */
    char campaign_name[TITLE_SIZE];
    char factions[TEAM_SIDES][ASSET_ID_SIZE];
    char region_name[TITLE_SIZE];
    char match[2 * sizeof(struct match_id) + 1]; /* in hex; empty for a deadline */

    struct fighter fighters[MAX_ROOM_MEMBERS]; /* those who earn merit by it */
    int fighter_count;
};

/* Without the fighters. Unpacking refuses what no shard would have made. */
json_t *move_record_pack(const struct move_record *record);
bool move_record_unpack(json_t *packed, struct move_record *record);

json_t *move_record_pack_map(const struct war_map *map);
bool move_record_unpack_map(json_t *packed, struct war_map *map);
