/* The keys in player_periods of the leaderboards that aren't simply a period's. */
#pragma once

#include "room/match/outcome/result.h"

#define SEASON_BOARD_PREFIX "season:"
#define PROGRAMS_BOARD_PREFIX "programs:"

struct board_key {
    char text[sizeof PROGRAMS_BOARD_PREFIX + sizeof SEASON_BOARD_PREFIX + ROUND_SEASON_SIZE];
};

/* `period` is a period's key, or "" for all time. */
struct board_key board_key_of_playlist(const char *playlist, const char *period);

/* `season` is the text of a season_id. */
struct board_key board_key_of_season(const char *season);

/* Programs have a board beside each of people's, so that they crowd nobody out of its leaders. */
struct board_key board_key_for(const char *key, bool of_programs);
