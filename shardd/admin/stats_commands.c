#include "shardd/admin/stats_commands.h"

#include <sodium.h>
#include <string.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/text.h"
#include "shardd/records/period.h"
#include "shardd/records/replay_files.h"
#include "shardd/records/standings.h"

#define TOTALS "name, wins, frags, deaths, rounds, rating, matches, seconds_played"

#define TOP_OF_ALL_TIME(column) "SELECT " TOTALS " FROM players ORDER BY " column " DESC LIMIT ?1"

/* Only the best are looked up by name. */
#define TOP_OF_PERIOD(column)                                                                     \
    "SELECT " TOTALS " FROM (SELECT * FROM player_periods WHERE period = ?2 ORDER BY " column     \
    " DESC LIMIT ?1) JOIN (SELECT id, name, rating FROM players) ON id = player ORDER BY " column \
    " DESC"

#define BOARD(column) #column, TOP_OF_ALL_TIME(#column), TOP_OF_PERIOD(#column)

enum {
    DEFAULT_ROWS = 10
};

static const struct board {
    const char *column;
    const char *of_all_time;
    const char *of_period;
} boards[] = {
    {"rating", "SELECT " TOTALS " FROM players" STANDINGS_ORDER " LIMIT ?1",
     "SELECT " TOTALS " FROM player_periods JOIN (SELECT id, name, rating FROM players)"
     " ON id = player WHERE period = ?2" STANDINGS_ORDER " LIMIT ?1"},
    {BOARD(wins)},
    {BOARD(frags)},
    {BOARD(deaths)},
    {BOARD(rounds)},
    {BOARD(matches)},
    {BOARD(seconds_played)},
};

static json_t *stats(struct invocation *invocation)
{
    static const char query[] = "SELECT " TOTALS ", " SQL_TIME("first_seen") ", " SQL_TIME(
        "last_seen") ", faction, last_preset FROM players WHERE id = ?";
    json_t *rows = sql_json(invocation->database, query,
                            SQL_VALUES(SQL_INT(command_find_account(invocation))));
    json_t *row = json_incref(json_array_get(rows, 0));
    json_decref(rows);
    return row;
}

static const struct board *board_named(const char *column)
{
    for (int i = 0; i < COUNT_OF(boards); i++) {
        if (strcasecmp(boards[i].column, column) == 0) {
            return &boards[i];
        }
    }
    return NULL;
}

/* A year is a number too, so only the first argument can be the count of rows. */
static json_t *top(struct invocation *invocation)
{
    int64_t limit = DEFAULT_ROWS;
    const struct board *board = NULL;
    struct period period = {""};

    for (int i = 0; i < invocation->argument_count; i++) {
        const char *word = invocation->arguments[i];
        if (board_named(word) != NULL) {
            board = board_named(word);
        } else if (!(i == 0 && text_to_int(word, 1, MAX_COMMAND_ROWS, &limit)) &&
                   strcasecmp(word, "all") != 0 && !period_parse(&period, word, clock_wall_s())) {
            invocation->wrong_usage = true;
            return COMMAND_FAIL(invocation,
                                "'%s' is not a number of rows, a column (rating, wins, frags, "
                                "deaths, rounds, matches, seconds_played) or a period (day, week, "
                                "month, year, 2026-12-25, 2026-12-25/week, 2026-12, 2026)",
                                word);
        }
    }

    if (period.key[0] == '\0') {
        return sql_json(invocation->database, (board != NULL ? board : boards)->of_all_time,
                        SQL_VALUES(SQL_INT(limit)));
    }
    return sql_json(invocation->database, (board != NULL ? board : board_named("wins"))->of_period,
                    SQL_VALUES(SQL_INT(limit), SQL_TEXT(period.key)));
}

static json_t *history(struct invocation *invocation)
{
    static const char query[] = "SELECT match, " SQL_TIME(
        "started") ", mode, theatre, rounds, wins, frags, deaths, left_early"
                   " FROM (SELECT match, count(*) AS rounds, sum(won) AS wins, sum(frags) AS frags,"
                   "  sum(deaths) AS deaths, max(left_early) AS left_early"
                   "  FROM results WHERE player = ? GROUP BY match ORDER BY match DESC LIMIT ?)"
                   " JOIN matches ON id = match ORDER BY match DESC";

    int64_t id = command_find_account(invocation);
    int64_t limit = DEFAULT_ROWS;
    return command_read_limit(invocation, 1, &limit) && id != 0
               ? sql_json(invocation->database, query, SQL_VALUES(SQL_INT(id), SQL_INT(limit)))
               : NULL;
}

static json_t *weapons(struct invocation *invocation)
{
    static const char query[] = "SELECT weapon, shots, hits, 1.0 * hits / shots AS accuracy"
                                " FROM player_weapons WHERE player = ? ORDER BY shots DESC";
    int64_t id = command_find_account(invocation);
    return id != 0 ? sql_json(invocation->database, query, SQL_VALUES(SQL_INT(id))) : NULL;
}

static json_t *matches(struct invocation *invocation)
{
    static const char query[] =
        "SELECT id, mode, theatre,"
        " (SELECT count(*) FROM rounds WHERE match = id) AS rounds,"
        " (SELECT count(DISTINCT player) FROM results WHERE match = id) AS players,"
        " lower(hex(uid)) AS replay, " SQL_TIME("started") " FROM matches ORDER BY id DESC LIMIT ?";

    int64_t limit = DEFAULT_ROWS;
    if (!command_read_limit(invocation, 0, &limit)) {
        return NULL;
    }

    size_t index;
    json_t *row;
    json_t *rows = sql_json(invocation->database, query, SQL_VALUES(SQL_INT(limit)));
    json_array_foreach (rows, index, row) {
        json_object_set_new(row, "replay",
                            command_replay_path(invocation, json_get_text(row, "replay")));
    }
    return rows;
}

static json_t *match(struct invocation *invocation)
{
    static const char query[] = "SELECT round, " SQL_TIME(
        "ended") ", completed, bots, name, side, rank, won,"
                 " results.frags, results.deaths, left_early, seconds"
                 " FROM rounds JOIN results USING (match, round) JOIN players ON id = player"
                 " WHERE match = ? ORDER BY round, rank, name";

    int64_t id = 0;
    text_to_int(invocation->arguments[0], 1, INT64_MAX, &id);
    if (sql_integer(invocation->database, "SELECT 1 FROM matches WHERE id = ?",
                    SQL_VALUES(SQL_INT(id))) == 0) {
        return COMMAND_FAIL(invocation, "no match has the id '%s'; 'matches' lists them",
                            invocation->arguments[0]);
    }
    return sql_json(invocation->database, query, SQL_VALUES(SQL_INT(id)));
}

const struct command stats_commands[] = {
    {"stats", "NAME", "a player's totals and rating", 1, 1, COMMAND_READS_DATABASE, stats},
    {"top", "[N] [COLUMN] [PERIOD]", "a leaderboard, such as: top 20 frags week", 0, 3,
     COMMAND_READS_DATABASE, top},
    {"history", "NAME [N]", "a player's latest matches", 1, 2, COMMAND_READS_DATABASE, history},
    {"weapons", "NAME", "a player's accuracy with each weapon", 1, 1, COMMAND_READS_DATABASE,
     weapons},
    {"matches", "[N]", "the latest matches", 0, 1, COMMAND_READS_DATABASE, matches},
    {"match", "ID", "each player's result in each round of one", 1, 1, COMMAND_READS_DATABASE,
     match},
    {NULL},
};
