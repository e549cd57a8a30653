/* One round's outcome for the people in it, as it goes from the match to the store. */
#pragma once

#include "room/sim/arena/ruleset.h"

enum {
    MATCH_ID_SIZE = 16,
    MAX_WEAPONS_USED = MAX_MOUNTS * WEAPONS_PER_MOUNT,
    ROUND_PLAYLIST_SIZE = 16,
    ROUND_SEASON_SIZE = 40,
};

/* For a faction or playlist, where "" means that it is unknown. */
#define RESULT_NONE "none"

struct weapon_result {
    char id[ASSET_ID_SIZE];
    int32_t shots;
    int32_t hits;
};

enum effort {
    EFFORT_NONE, /* they gave no order */
    EFFORT_SLIGHT,
    EFFORT_FULL,
};

struct player_result {
    int64_t account;
    int32_t side;
    int32_t rank; /* 1 is best, and equals share one */
    bool is_program;
    bool won;
    bool left_early;
    bool is_unrated; /* the round leaves their rating alone; fairness.h says when */
    int32_t frags;
    int32_t deaths;
    int32_t ticks_played;
    enum effort effort;
    int32_t party_id; /* 0 for none */
    int weapon_count;
    struct weapon_result weapons[MAX_WEAPONS_USED];
    char vehicle[ASSET_ID_SIZE]; /* the preset that they last crewed, or "" */
    char seat[TITLE_SIZE];       /* their last in it, in lower case, or "" */
    char faction[ASSET_ID_SIZE]; /* the vehicle's */
};

struct round_result {
    uint8_t match_id[MATCH_ID_SIZE]; /* random, so unique across shards */
    int64_t match_started_s;
    int64_t ended_s;
    int32_t mode;
    int32_t theatre;
    int32_t round;
    int32_t ticks_played;
    int32_t bot_count;
    bool completed; /* rather than cut short by the end of the match */
    bool rated;
    int32_t leading_side; /* when it ended, or NO_SIDE */
    bool has_teams;
    char map[ASSET_ID_SIZE]; /* "sea" for any round at sea; "" if it is unknown */

    /* The shard fills these in. */
    char playlist[ROUND_PLAYLIST_SIZE]; /* or "war" */
    char season[ROUND_SEASON_SIZE];     /* a season_id's text, or "" outside the war */

    int player_count;
    struct player_result players[];
};
