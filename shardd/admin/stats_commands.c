/* Commands that read the database. They run in shardctl, so they never stall play, and they work
 * while the shard is down. */
#include "base/text.h"
#include "shardd/admin/command.h"
#include "shardd/store/standings.h"

#define SELECT_STATS "SELECT name, wins, frags, deaths, rounds, rating FROM players"

enum {
    DEFAULT_ROWS = 10,
    MAX_ROWS = 1000000
};

static bool read_limit(struct invocation *invocation, int64_t *limit)
{
    *limit = DEFAULT_ROWS;
    invocation->wrong_usage = invocation->argument_count > 0 &&
                              !text_to_int(invocation->arguments[0], 1, MAX_ROWS, limit);
    return !invocation->wrong_usage ||
           FAIL(&invocation->error, "expected a number of rows from 1 to %d, not '%s'", MAX_ROWS,
                invocation->arguments[0]);
}

static json_t *stats(struct invocation *invocation)
{
    int64_t id = standings_find(invocation->database, invocation->arguments[0]);
    json_t *rows =
        sql_json(invocation->database, SELECT_STATS " WHERE id = ?", SQL_VALUES(SQL_INT(id)));
    json_t *row = json_incref(json_array_get(rows, 0));
    json_decref(rows);
    return row != NULL
               ? row
               : COMMAND_FAIL(invocation, "no player is named '%s'", invocation->arguments[0]);
}

static json_t *top(struct invocation *invocation)
{
    int64_t limit;
    return read_limit(invocation, &limit)
               ? sql_json(invocation->database, SELECT_STATS STANDINGS_ORDER " LIMIT ?",
                          SQL_VALUES(SQL_INT(limit)))
               : NULL;
}

static json_t *matches(struct invocation *invocation)
{
    static const char query[] =
        "SELECT id, mode, theatre,"
        " (SELECT count(*) FROM rounds WHERE match = id) AS rounds,"
        " (SELECT count(DISTINCT player) FROM results WHERE match = id) AS players,"
        " NULL AS replay, strftime('%Y-%m-%dT%H:%M:%SZ', started, 'unixepoch') AS started"
        " FROM matches ORDER BY id DESC LIMIT ?";

    int64_t limit;
    return read_limit(invocation, &limit)
               ? sql_json(invocation->database, query, SQL_VALUES(SQL_INT(limit)))
               : NULL;
}

const struct command command_stats = {"stats",       "NAME", "one player's totals and rating", 1, 1,
                                      FROM_DATABASE, stats};
const struct command command_top = {"top", "[N]", "the leaderboard", 0, 1, FROM_DATABASE, top};
const struct command command_matches = {"matches",     "[N]",  "the latest matches", 0, 1,
                                        FROM_DATABASE, matches};
