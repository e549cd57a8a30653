#include "shardd/stats/player_stats.h"

#include "shardd/records/names/program_mark.h"

json_t *player_stats_totals(struct database *database, int64_t player)
{
    /* clang-format off */
    static const char query[] =
        "SELECT name, wins, frags, deaths, rounds, rating, matches, seconds_played, "
        SQL_TIME("first_seen") ", " SQL_TIME("last_seen") ", faction, last_preset"
        " FROM players WHERE id = ?";
    /* clang-format on */
    json_t *rows = sql_json(database, query, SQL_VALUES(SQL_INT(player)));
    json_t *row = json_incref(json_array_get(rows, 0));
    json_decref(rows);
    json_object_set_new(row, "program", json_boolean(program_mark_is_set(database, player)));
    return row;
}

json_t *player_stats_history(struct database *database, int64_t player, int64_t limit)
{
    /* clang-format off */
    static const char query[] =
        "SELECT match, " SQL_TIME("started") ", mode, theatre, rounds, wins, frags, deaths,"
        " left_early"
        " FROM (SELECT match, count(*) AS rounds, sum(won) AS wins, sum(frags) AS frags,"
        "  sum(deaths) AS deaths, max(left_early) AS left_early"
        "  FROM results WHERE player = ? GROUP BY match ORDER BY match DESC LIMIT ?)"
        " JOIN matches ON id = match ORDER BY match DESC";
    /* clang-format on */
    return sql_json(database, query, SQL_VALUES(SQL_INT(player), SQL_INT(limit)));
}

json_t *player_stats_weapons(struct database *database, int64_t player)
{
    return sql_json(database,
                    "SELECT weapon, shots, hits, 1.0 * hits / shots AS accuracy"
                    " FROM player_weapons WHERE player = ? ORDER BY shots DESC",
                    SQL_VALUES(SQL_INT(player)));
}

json_t *player_stats_ratings(struct database *database, int64_t player, int64_t limit)
{
    /* clang-format off */
    static const char query[] =
        "SELECT " SQL_TIME("time") ", rating, match, round"
        " FROM (SELECT * FROM rating_changes WHERE player = ?"
        "  ORDER BY time DESC, match DESC, round DESC LIMIT ?) AS latest"
        " ORDER BY latest.time, match, round";
    /* clang-format on */
    return sql_json(database, query, SQL_VALUES(SQL_INT(player), SQL_INT(limit)));
}
