#include "shardd/stats/match_stats.h"

#include <sodium.h>
#include <string.h>

#include "base/file.h"
#include "base/json.h"
#include "shardd/records/names/program_mark.h"
#include "shardd/records/replay_files.h"
#include "shardd/records/standings.h"

static json_t *replay_path(struct database *database, const char *uid_hex)
{
    uint8_t uid[MATCH_ID_SIZE] = {0};
    sodium_hex2bin(uid, sizeof uid, uid_hex, strlen(uid_hex), NULL, NULL, NULL);
    struct path path = replay_files_path(database, uid);
    return file_exists(path.text) ? json_sprintf("%s", path.text) : json_null();
}

static json_t *read_between(struct database *database, int64_t first, int64_t last, int64_t limit)
{
    /* clang-format off */
    static const char query[] =
        "SELECT id, mode, theatre,"
        " (SELECT count(*) FROM rounds WHERE match = id) AS rounds,"
        " (SELECT count(DISTINCT player) FROM results WHERE match = id) AS players,"
        " lower(hex(uid)) AS replay, " SQL_TIME("started")
        " FROM matches WHERE id BETWEEN ? AND ? ORDER BY id DESC LIMIT ?";
    /* clang-format on */

    size_t index;
    json_t *row;
    json_t *rows =
        sql_json(database, query, SQL_VALUES(SQL_INT(first), SQL_INT(last), SQL_INT(limit)));
    json_array_foreach (rows, index, row) {
        json_object_set_new(row, "replay", replay_path(database, json_get_text(row, "replay")));
    }
    return rows;
}

json_t *match_stats_latest(struct database *database, int64_t limit)
{
    return read_between(database, 0, INT64_MAX, limit);
}

json_t *match_stats_summary(struct database *database, int64_t match)
{
    json_t *rows = read_between(database, match, match, 1);
    json_t *row = json_incref(json_array_get(rows, 0));
    json_decref(rows);
    return row;
}

json_t *match_stats_results(struct database *database, int64_t match)
{
    return match_stats_last_results(database, match, INT32_MAX);
}

json_t *match_stats_last_results(struct database *database, int64_t match, int64_t rounds)
{
    /* clang-format off */
    static const char query[] =
        "SELECT round, " SQL_TIME("ended") ", completed, bots, name, side, rank, won, frags, deaths,"
        " left_early, seconds, map, playlist, vehicle, seat, faction"
        " FROM round_results WHERE match = ? AND round > ? ORDER BY round, rank, name";
    static const char query_for_first_release[] =
        "SELECT round, " SQL_TIME("ended") ", completed, bots, name, side, rank, won,"
        " results.frags, results.deaths, left_early, seconds"
        " FROM rounds JOIN results USING (match, round) JOIN players ON id = player"
        " WHERE match = ? AND round > ? ORDER BY round, rank, name";
    /* clang-format on */

    const struct sql_value *values = SQL_VALUES(SQL_INT(match));
    if (sql_integer(database, "SELECT 1 FROM matches WHERE id = ?", values) == 0) {
        return NULL;
    }

    int64_t last = sql_integer(database, "SELECT max(round) FROM results WHERE match = ?", values);
    size_t index;
    json_t *row;
    json_t *rows = sql_json(
        database, sql_has_table(database, "round_results") ? query : query_for_first_release,
        SQL_VALUES(SQL_INT(match), SQL_INT(last - rounds)));
    json_array_foreach (rows, index, row) {
        int64_t player = standings_find(database, json_get_text(row, "name"));
        json_object_set_new(row, "program", json_boolean(program_mark_is_set(database, player)));
    }
    return rows;
}
