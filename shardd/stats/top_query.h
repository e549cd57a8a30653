/* Which leaderboard is wanted, and how that is said in words. */
#pragma once

#include "base/error.h"
#include "shardd/records/period.h"

enum {
    TOP_DEFAULT_ROWS = 10,
    TOP_MAX_ROWS = 1000000,
    TOP_NO_SEASON = 0,
    TOP_PRESENT_SEASON = -1,
};

enum top_column {
    TOP_RATING,
    TOP_WINS,
    TOP_FRAGS,
    TOP_DEATHS,
    TOP_ROUNDS,
    TOP_MATCHES,
    TOP_SECONDS_PLAYED,
    TOP_COLUMNS
};

struct top_query {
    int64_t limit;
    enum top_column column;
    struct period period; /* with an empty key for all time */
    const char *playlist; /* "hunt", "brawl", "tanks" or "war"; NULL for all play */
    int32_t season;       /* of the war. It goes with no period or playlist. */
    bool of_programs;     /* instead of people */
    bool is_public;       /* leaves out those who hide, or have yet to play a round */
};

const char *top_column_name(enum top_column column);

/* Takes [N] and then, in any order, [COLUMN] [PERIOD] [PLAYLIST] or [COLUMN] season [N], and
 * [programs]. It sets all of the query, and `is_public` to false. */
bool top_query_parse(struct top_query *query, const char *const *words, int count, int64_t now_s,
                     struct error *error);
