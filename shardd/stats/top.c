#include "shardd/stats/top.h"

#include "base/text.h"
#include "shardd/records/standings.h"

#define TOTALS "name, wins, frags, deaths, rounds, rating, matches, seconds_played"

/* ?1 is the limit, ?2 whether those who hide are left out, and ?3 the board. */
#define IS_SHOWN(id)                                                                       \
    "NOT (?2 AND EXISTS (SELECT 1 FROM player_marks m WHERE m.player = " id " AND mark = " \
    "'hidden'))"

#define OF_ALL_TIME(order) "SELECT " TOTALS " FROM players WHERE " IS_SHOWN("id") order " LIMIT ?1"

/* Only the best are looked up by name. */
#define OF_BOARD(order)                                                                       \
    "SELECT " TOTALS                                                                          \
    " FROM (SELECT * FROM player_periods p WHERE period = ?3 AND " IS_SHOWN("p.player") order \
        " LIMIT ?1) JOIN (SELECT id, name, rating FROM players) ON id = player" order

#define QUERIES(order)                      \
    {                                       \
        OF_ALL_TIME(order), OF_BOARD(order) \
    }

static const struct {
    const char *of_all_time;
    const char *of_board;
} queries[TOP_COLUMNS] = {
    [TOP_RATING] = {OF_ALL_TIME(STANDINGS_ORDER),
                    "SELECT " TOTALS " FROM player_periods"
                    " JOIN (SELECT id, name, rating FROM players) ON id = player"
                    " WHERE period = ?3 AND " IS_SHOWN("id") STANDINGS_ORDER " LIMIT ?1"},
    [TOP_WINS] = QUERIES(" ORDER BY wins DESC"),
    [TOP_FRAGS] = QUERIES(" ORDER BY frags DESC"),
    [TOP_DEATHS] = QUERIES(" ORDER BY deaths DESC"),
    [TOP_ROUNDS] = QUERIES(" ORDER BY rounds DESC"),
    [TOP_MATCHES] = QUERIES(" ORDER BY matches DESC"),
    [TOP_SECONDS_PLAYED] = QUERIES(" ORDER BY seconds_played DESC"),
};

json_t *top_table(struct database *database, const struct top_query *query)
{
    char board[128];
    TEXT_COPY(board, query->period.key);
    if (query->playlist != NULL) {
        TEXT_FORMAT(board, "playlist:%s:%s", query->playlist, query->period.key);
    } else if (query->season != TOP_NO_SEASON) {
        TEXT_FORMAT(board, "season:%d", query->season);
    }

    if (board[0] == '\0') {
        return sql_json(database, queries[query->column].of_all_time,
                        SQL_VALUES(SQL_INT(query->limit), SQL_INT(query->omits_hidden)));
    }
    return sql_json(
        database, queries[query->column].of_board,
        SQL_VALUES(SQL_INT(query->limit), SQL_INT(query->omits_hidden), SQL_TEXT(board)));
}
