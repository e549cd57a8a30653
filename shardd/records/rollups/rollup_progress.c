#include "shardd/records/rollups/rollup_progress.h"

enum {
    ROWS_PER_SLICE = 4000
};

static bool take_players(struct database *database)
{
    const struct sql_value *slice = SQL_VALUES(SQL_INT(ROWS_PER_SLICE));
    sql_run(database,
            "INSERT INTO add_activity SELECT min(time), 0, count(*), sum(back_after_day),"
            " sum(back_after_week), 0 FROM rollup_progress CROSS JOIN newcomers"
            " WHERE player <= players_left AND player > players_left - ? GROUP BY time / 3600",
            slice);
    return sql_run(database,
                   "UPDATE rollup_progress SET players_left = max(players_left - ?, 0)"
                   " WHERE players_left > 0",
                   slice) > 0;
}

static bool take_matches(struct database *database)
{
    const struct sql_value *slice = SQL_VALUES(SQL_INT(ROWS_PER_SLICE));
    sql_run(database,
            "INSERT INTO add_activity SELECT min(started), 0, 0, 0, 0, count(*)"
            " FROM rollup_progress CROSS JOIN matches"
            " WHERE id <= matches_left AND id > matches_left - ? GROUP BY started / 3600",
            slice);
    return sql_run(database,
                   "UPDATE rollup_progress SET matches_left = max(matches_left - ?, 0)"
                   " WHERE matches_left > 0",
                   slice) > 0;
}

#define NEXT_CONTENDERS                                                               \
    " FROM player_periods WHERE (period, player) > (SELECT board, board_player FROM " \
    "rollup_progress)"                                                                \
    " ORDER BY period, player"

/* It does no harm to offer a row that a trigger has offered already. */
static void take_contenders(struct database *database)
{
    const struct sql_value *slice = SQL_VALUES(SQL_INT(ROWS_PER_SLICE));
    sql_run(database, "INSERT INTO add_contender SELECT *" NEXT_CONTENDERS " LIMIT ?", slice);
    sql_run(
        database,
        "UPDATE rollup_progress SET board = last.period, board_player = coalesce(last.player, 0)"
        " FROM (SELECT 1) LEFT JOIN"
        " (SELECT period, player" NEXT_CONTENDERS " LIMIT 1 OFFSET ? - 1) AS last",
        slice);
}

bool rollup_progress_is_complete(struct database *database)
{
    return sql_integer(database,
                       "SELECT 1 FROM rollup_progress"
                       " WHERE players_left > 0 OR matches_left > 0 OR board IS NOT NULL",
                       NULL) == 0;
}

void rollup_progress_advance(struct database *database)
{
    if (!take_players(database) && !take_matches(database)) {
        take_contenders(database);
    }
}
