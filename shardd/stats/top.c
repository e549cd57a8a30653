#include "shardd/stats/top.h"

#include <math.h>

#include "base/text.h"
#include "shardd/records/names/program_mark.h"
#include "shardd/records/rollups/board_key.h"
#include "shardd/records/standings.h"
#include "shardd/records/war/moves.h"
#include "shardd/records/war/season_id.h"

/* In these, ?1 is the limit, ?2 the board's key and ?3 the column's name. `shown` is a condition on
 * a row's `player`. */
/* clang-format off */
#define TOTALS "name, wins, frags, deaths, rounds, rating, matches, seconds_played"
#define NAMES "(SELECT id, name, rating FROM players)"

#define CHOSEN_COLUMN                                                               \
    "CASE ?3 WHEN 'wins' THEN wins WHEN 'frags' THEN frags WHEN 'deaths' THEN deaths" \
    " WHEN 'rounds' THEN rounds WHEN 'matches' THEN matches ELSE seconds_played END"

#define OF_ALL_TIME(shown, order) \
    "SELECT " TOTALS " FROM (SELECT id AS player, * FROM players) WHERE " shown order " LIMIT ?1"

/* Only the best are looked up by name. */
#define OF_BOARD(shown, rows)                                                            \
    "SELECT " TOTALS " FROM (SELECT *, " CHOSEN_COLUMN " AS score FROM " rows            \
    " WHERE period = ?2 AND " shown " ORDER BY score DESC, player LIMIT ?1)"             \
    " CROSS JOIN " NAMES " ON id = player ORDER BY score DESC, player"

#define BY_RATING(shown, join) \
    "SELECT " TOTALS " FROM " join " ON id = player WHERE period = ?2 AND " shown \
    " ORDER BY rating DESC, wins DESC, frags DESC, player LIMIT ?1"

#define QUERIES(shown) {                                                                 \
    .of_all_time = {                                                                     \
        [TOP_RATING] = OF_ALL_TIME(shown, STANDINGS_ORDER),                              \
        [TOP_WINS] = OF_ALL_TIME(shown, " ORDER BY wins DESC"),                          \
        [TOP_FRAGS] = OF_ALL_TIME(shown, " ORDER BY frags DESC"),                        \
        [TOP_DEATHS] = OF_ALL_TIME(shown, " ORDER BY deaths DESC"),                      \
        [TOP_ROUNDS] = OF_ALL_TIME(shown, " ORDER BY rounds DESC"),                      \
        [TOP_MATCHES] = OF_ALL_TIME(shown, " ORDER BY matches DESC"),                    \
        [TOP_SECONDS_PLAYED] = OF_ALL_TIME(shown, " ORDER BY seconds_played DESC")},     \
    .of_leaders = OF_BOARD(shown, "leader_totals"),                                      \
    .of_whole_board = OF_BOARD(shown, "player_periods"),                                 \
    .by_rating_of_few = BY_RATING(shown, "player_periods CROSS JOIN " NAMES),            \
    .by_rating_of_many = BY_RATING(shown, NAMES " CROSS JOIN player_periods")}
/* clang-format on */

struct queries {
    const char *of_all_time[TOP_COLUMNS];
    const char *of_leaders;
    const char *of_whole_board;
    const char *by_rating_of_few;
    const char *by_rating_of_many;
};

#define IS_PERSON "NOT " SQL_IS_PROGRAM("player")
#define IS_PROGRAM "player IN (" SELECT_PROGRAMS ")"
#define AND_SHOWN                                                                      \
    " AND rounds > 0"                                                                  \
    " AND NOT EXISTS (SELECT 1 FROM (SELECT player AS marked, mark FROM player_marks)" \
    " WHERE marked = player AND mark = 'hidden')"

static const struct queries *queries_for(struct database *database, const struct top_query *query)
{
    /* Each pair is for an admin, and for the public. */
    static const struct queries of_people[] = {QUERIES(IS_PERSON), QUERIES(IS_PERSON AND_SHOWN)};
    static const struct queries of_programs[] = {QUERIES(IS_PROGRAM),
                                                 QUERIES(IS_PROGRAM AND_SHOWN)};
    static const struct queries of_everyone = QUERIES("true");
    static const struct queries of_nobody = QUERIES("false");

    /* A database of the first release has no marks. */
    if (!sql_has_table(database, "player_marks")) {
        return query->of_programs ? &of_nobody : &of_everyone;
    }
    return &(query->of_programs ? of_programs : of_people)[query->is_public ? 1 : 0];
}

/* Of the campaign that was fought last. One with no move yet is known by its first board. */
static struct board_key season_key(struct database *database, int32_t season)
{
    char campaign[CAMPAIGN_KEY_SIZE] = "";
    sqlite3_stmt *row =
        sql_query(database,
                  "SELECT coalesce((SELECT campaign FROM war_moves ORDER BY id DESC LIMIT 1),"
                  " (SELECT substr(period, length(?1) + 1, length(period) - length(?1 || '/1'))"
                  "  FROM boards WHERE period > ?1 LIMIT 1))",
                  SQL_VALUES(SQL_TEXT(SEASON_BOARD_PREFIX)));
    while (sql_next(database, row)) {
        TEXT_COPY(campaign, sql_column_text(row, 0));
    }

    if (season == TOP_PRESENT_SEASON) {
        struct war_map latest = moves_read_map(database, campaign);
        season = latest.season > 0 && !latest.is_over ? latest.season : latest.season + 1;
    }
    struct season_id id = season_id_of(campaign, season);
    return board_key_of_season(id.text);
}

static struct board_key key_for(struct database *database, const struct top_query *query)
{
    if (query->season != TOP_NO_SEASON) {
        return season_key(database, query->season);
    }
    if (query->playlist != NULL) {
        return board_key_of_playlist(query->playlist, query->period.key);
    }

    struct board_key key;
    TEXT_COPY(key.text, query->period.key);
    return key;
}

/* To look up each of a board's S players costs S. To walk down all P ratings until N of them are on
 * the board costs about N * P / S. */
static bool has_many_players(struct database *database, const char *key, int64_t limit)
{
    int64_t players = sql_integer(database, "SELECT max(id) FROM players", NULL);
    int64_t many = (int64_t)sqrt((double)limit * (double)players);
    return sql_integer(database, "SELECT 1 FROM player_periods WHERE period = ? LIMIT 1 OFFSET ?",
                       SQL_VALUES(SQL_TEXT(key), SQL_INT(many))) != 0;
}

static bool has_leaders(struct database *database, const char *key)
{
    return sql_has_table(database, "boards") &&
           sql_integer(database, "SELECT board IS NULL OR board > ? FROM rollup_progress",
                       SQL_VALUES(SQL_TEXT(key))) != 0;
}

/* NULL unless the leaders are enough to be sure: nobody else exceeds the floor, so it is when the
 * last of the rows reaches that. Floors only rise, so one that is read afterwards is safe. */
static json_t *read_leaders(struct database *database, const char *text,
                            const struct top_query *query, const char *key)
{
    const char *column = top_column_name(query->column);
    const struct sql_value *values =
        SQL_VALUES(SQL_INT(query->limit), SQL_TEXT(key), SQL_TEXT(column));
    json_t *rows = sql_json(database, text, values);
    const json_t *last = json_object_get(json_array_get(rows, (size_t)query->limit - 1), column);

    if (last != NULL &&
        sql_integer(
            database, "SELECT ?1 >= " CHOSEN_COLUMN " FROM boards WHERE period = ?2",
            SQL_VALUES(SQL_REAL(json_number_value(last)), SQL_TEXT(key), SQL_TEXT(column))) != 0) {
        return rows;
    }
    json_decref(rows);
    return NULL;
}

static json_t *read_rows(struct database *database, const struct top_query *query)
{
    const struct queries *queries = queries_for(database, query);
    struct board_key key = key_for(database, query);
    if (key.text[0] == '\0') {
        return sql_json(database, queries->of_all_time[query->column],
                        SQL_VALUES(SQL_INT(query->limit)));
    }

    key = board_key_for(key.text, query->of_programs);
    if (query->column == TOP_RATING) {
        /* Programs may all rate low, and then the walk would be long. */
        return sql_json(database,
                        !query->of_programs && has_many_players(database, key.text, query->limit)
                            ? queries->by_rating_of_many
                            : queries->by_rating_of_few,
                        SQL_VALUES(SQL_INT(query->limit), SQL_TEXT(key.text)));
    }

    json_t *rows = has_leaders(database, key.text)
                       ? read_leaders(database, queries->of_leaders, query, key.text)
                       : NULL;
    return rows != NULL ? rows
                        : sql_json(database, queries->of_whole_board,
                                   SQL_VALUES(SQL_INT(query->limit), SQL_TEXT(key.text),
                                              SQL_TEXT(top_column_name(query->column))));
}

json_t *top_table(struct database *database, const struct top_query *query)
{
    json_t *rows = read_rows(database, query);
    for (size_t i = 0; query->of_programs && i < json_array_size(rows); i++) {
        json_object_set_new(json_array_get(rows, i), "program", json_true());
    }
    return rows;
}
