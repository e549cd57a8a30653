/* Activity, balance and leaderboards from their rollups, before, during and after a backfill. */
#include "base/clock.h"
#include "shardd/records/rollups/rollup_progress.h"
#include "shardd/stats/activity.h"
#include "shardd/stats/balance.h"
#include "shardd/stats/match_stats.h"
#include "shardd/stats/top.h"
#include "shardd/store/schema.h"
#include "tests/support/records.h"

#define HOURS(count) ((int64_t)((count)*S_PER_HOUR))
#define DAYS(count) ((int64_t)((count)*S_PER_DAY))

enum {
    FIRST_RELEASE = 4,
    MOST_WORDS = 8
};

static struct database *open_with_two(void)
{
    struct database *database = test_database(schema_version);
    test_add_player(database, "alice", TEST_MONDAY_S);
    test_add_player(database, "bob", TEST_MONDAY_S + HOURS(1));
    return database;
}

static json_t *activity(struct database *database, enum period_length length, int64_t later_s)
{
    struct period period = period_at(length, TEST_MONDAY_S);
    return test_keep(activity_table(database, &period, TEST_MONDAY_S + later_s));
}

static bool parse(struct top_query *query, const char *typed)
{
    struct error error;
    const char *words[MOST_WORDS];
    int count = text_split_words(test_text("%s", typed), words, MOST_WORDS);
    return top_query_parse(query, words, count, TEST_MONDAY_S, &error);
}

static json_t *top(struct database *database, const char *typed)
{
    struct top_query query;
    assert_true(parse(&query, typed));
    json_t *rows = test_keep(top_table(database, &query));
    assert_int_equal(database->failure, SQLITE_OK);
    return rows;
}

TEST(a_player_counts_once_in_each_hour_and_day_in_whatever_order_their_visits_arrive)
{
    struct database *database = open_with_two();
    test_add_visit(database, 1, WAY_SSH, TEST_MONDAY_S + HOURS(2.5), HOURS(1));
    test_add_visit(database, 1, WAY_SSH, TEST_MONDAY_S + HOURS(0.5), HOURS(1.75));
    test_add_visit(database, 1, WAY_SSH, TEST_MONDAY_S, 60);
    test_add_visit(database, 2, WAY_WEB, TEST_MONDAY_S + HOURS(1), 60);
    test_add_visit(database, 2, WAY_WEB, TEST_MONDAY_S + HOURS(23), HOURS(2));

    json_t *hours = activity(database, PERIOD_DAY, HOURS(5));
    assert_string_equal(test_column(hours, "players"), "1 2 1 1 0 0");
    assert_string_equal(test_column(hours, "newcomers"), "1 1 0 0 0 0");
    assert_string_equal(test_column(activity(database, PERIOD_WEEK, DAYS(2)), "players"), "2 1 0");
    assert_int_equal(json_array_size(activity(database, PERIOD_DAY, -1)), 0);
    assert_int_equal(json_array_size(activity(database, PERIOD_MONTH, DAYS(99))), 31);
}

TEST(the_share_of_newcomers_who_return_is_null_while_it_is_too_early_to_tell)
{
    struct database *database = open_with_two();
    sql_script(database, "UPDATE players SET last_seen = first_seen + 86400 - (id = 2)");
    assert_string_equal(test_column(activity(database, PERIOD_WEEK, DAYS(2) - 1), "day_return"),
                        "null null");
    assert_string_equal(test_column(activity(database, PERIOD_WEEK, DAYS(2)), "day_return"),
                        "0.5 null null");

    sql_script(database, "UPDATE players SET last_seen = first_seen + 7 * 86400 WHERE id = 2");
    const json_t *monday = json_array_get(activity(database, PERIOD_WEEK, DAYS(8)), 0);
    assert_int_equal(json_int_at(monday, "newcomers"), 2);
    assert_int_equal(json_int_at(monday, "back_after_day"), 2);
    assert_between(json_number_at(monday, "week_return"), 0.5, 0.5);
}

TEST(balance_counts_a_side_once_and_only_in_rounds_that_were_played_out)
{
    struct database *database = open_with_two();
    struct round_result *crewed = test_duel(TEST_MONDAY_S, 0);
    crewed->players[2] = crewed->players[0];
    crewed->players[crewed->player_count++].account = test_add_player(database, "carol", 0);
    struct round_result *cut_short = test_duel(TEST_MONDAY_S, 1);
    cut_short->completed = false;
    struct round_result *at_sea = test_duel(TEST_MONDAY_S + DAYS(1), 1);
    at_sea->has_teams = false;
    TEXT_COPY(at_sea->map, "sea");

    struct round_result *rounds[] = {crewed, crewed, cut_short, at_sea,
                                     test_duel(TEST_MONDAY_S, -1)};
    for (int i = 0; i < COUNT_OF(rounds); i++) {
        results_save(database, rounds[i]);
    }

    struct period monday = period_at(PERIOD_DAY, TEST_MONDAY_S);
    json_t *rows = test_keep(balance_table(database, &monday));
    assert_string_equal(test_column(rows, "name"), "heavy light steppe granite zephyr");
    assert_string_equal(test_column(rows, "rounds"), "2 2 2 2 2");
    assert_string_equal(test_column(rows, "win_share"), "0 0.5 1 0.5 0");

    /* Wilson's interval for one of one starts at 0.2065. */
    assert_between(json_number_at(json_array_get(rows, 2), "margin"), 0.793, 0.794);
    rows = test_keep(balance_table(database, &(struct period){0}));
    assert_string_equal(test_column(rows, "sample"), "3 3 0 1 3 3");
    assert_true(json_is_null(json_object_get(json_array_get(rows, 2), "win_share")));
}

TEST(a_leaderboard_can_be_limited_to_a_playlist_or_a_season_and_leave_out_those_who_hide)
{
    struct database *database = open_with_two();
    struct round_result *rounds[] = {test_duel(TEST_MONDAY_S - DAYS(9), 0),
                                     test_duel(TEST_MONDAY_S - DAYS(9), 0),
                                     test_duel(TEST_MONDAY_S, 1), test_duel(TEST_MONDAY_S, 1)};
    for (int i = 0; i < COUNT_OF(rounds); i++) {
        TEXT_COPY(rounds[i]->playlist, i < 3 ? "tanks" : "war");
        TEXT_COPY(rounds[i]->season, i < 3 ? "" : "cafe/1");
        results_save(database, rounds[i]);
    }

    assert_string_equal(test_column(top(database, "tanks"), "wins"), "2 1");
    assert_string_equal(test_column(top(database, "1 Tanks week"), "name"), "bob");
    assert_string_equal(test_column(top(database, "season"), "rounds"), "1 1");
    assert_string_equal(test_column(top(database, "season 1 wins"), "name"), "bob alice");
    assert_string_equal(test_column(top(database, "season 2"), "name"), "");
    assert_string_equal(test_column(top(database, "hunt"), "name"), "");

    struct top_query query;
    assert_false(parse(&query, "season week"));
    assert_false(parse(&query, "season 0"));
    assert_false(parse(&query, "chess"));

    sql_script(database, "INSERT INTO player_marks VALUES (1, 'hidden'), (2, 'junior')");
    static const char *const boards[] = {"",      "frags",       "1 tanks",
                                         "tanks", "rating year", "1 rating war"};
    for (int i = 0; i < COUNT_OF(boards); i++) {
        assert_true(parse(&query, boards[i]));
        query.is_public = true;
        assert_string_equal(test_column(test_keep(top_table(database, &query)), "name"), "bob");
    }
}

/* With ties, negative frags, and columns that disagree. */
static struct database *open_old_crowd(void)
{
    struct database *old = test_database(FIRST_RELEASE);
    assert_true(sql_script(
        old,
        "WITH RECURSIVE n (i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 4500)"
        " INSERT INTO players (name, folded, skeleton, first_seen, last_seen, mu)"
        " SELECT i, i, i, 1772409600 + i * 40, 1772409600 + i * 200, i * 7919 % 4999 FROM n;"
        "INSERT INTO matches SELECT id, randomblob(16), 'standard', 'sea', first_seen FROM players;"
        "INSERT INTO rounds VALUES (1, 1, 0, 1, 1, 0);"
        "INSERT INTO results VALUES (1, 1, 1, 0, 1, 1, 0, 0, 0, 1);"
        "INSERT INTO player_periods SELECT '2026', id, id * 31 % 97, id * 37 % 1009 - 950,"
        " id / 3, 1 + id * id % 701, 1, id * 41 % 4507 / 2.0 FROM players;"
        "INSERT INTO player_periods SELECT '2026-03', player, wins, frags, deaths, rounds,"
        " matches, seconds_played FROM player_periods WHERE player % 40 = 0"));
    return old;
}

static void assert_tops_are_exact(struct database *database)
{
    static const char *const periods[] = {"2026", "2026-03"};
    static const int limits[] = {1, 100, 200};
    for (enum top_column column = 0; column < TOP_COLUMNS; column++) {
        for (int i = 0; i < COUNT_OF(periods) * COUNT_OF(limits); i++) {
            const char *name = top_column_name(column);
            const char *period = periods[i / COUNT_OF(limits)];
            int limit = limits[i % COUNT_OF(limits)];
            const char *plain =
                test_text("SELECT %s FROM player_periods JOIN (SELECT id, rating FROM"
                          " players) ON id = player WHERE period = '%s'"
                          " ORDER BY 1 DESC LIMIT %d",
                          name, period, limit);
            assert_string_equal(
                test_column(top(database, test_text("%d %s %s", limit, name, period)), name),
                test_column(test_keep(sql_json(database, plain, NULL)), name));
        }
    }
}

TEST(leaderboards_are_exact_at_each_step_of_a_backfill_and_after_gains_and_erasures)
{
    assert_tops_are_exact(open_old_crowd());
    struct database *database = test_database(schema_version);
    while (!rollup_progress_is_complete(database)) {
        sql_script(database, "UPDATE player_periods SET wins = wins + 30 WHERE player % 50 = 7");
        assert_tops_are_exact(database);
        rollup_progress_advance(database);
    }
    assert_between(sql_integer(database, "SELECT count(*) FROM board_leaders", NULL), 150, 1700);

    sql_script(database,
               "UPDATE player_periods SET rounds = rounds + player % 900, matches = player % 3");
    assert_tops_are_exact(database);
    sql_script(database, "DELETE FROM players WHERE id > 4000");
    assert_tops_are_exact(database);
    assert_string_equal(test_rows(database, "SELECT * FROM board_leaders WHERE player > 4000"), "");
}

TEST(old_days_have_their_newcomers_and_matches_at_each_step_of_a_backfill_and_no_guesses)
{
    assert_non_null(test_keep(match_stats_results(open_old_crowd(), 1)));
    struct database *database = test_database(schema_version);
    sql_script(database, "UPDATE rollup_progress SET visits_since = 1772409600 + 3.5 * 86400");
    test_add_player(database, "late", TEST_MONDAY_S + DAYS(3));

    for (bool is_last = false; !is_last; rollup_progress_advance(database)) {
        is_last = rollup_progress_is_complete(database);
        sql_script(database, "UPDATE players SET last_seen = last_seen + 30000 WHERE id % 7 = 0");
        json_t *days = activity(database, PERIOD_WEEK, DAYS(4));
        assert_string_equal(test_column(days, "newcomers"), "2159 2160 181 1 0");
        assert_string_equal(test_column(days, "matches"), "2159 2160 181 0 0");
        assert_string_equal(test_column(days, "peak"), "null null null 0 0");
        assert_int_equal(json_int_at(json_array_get(days, 0), "back_after_day"),
                         sql_integer(database,
                                     "SELECT count(*) FROM players WHERE id < 2160"
                                     " AND last_seen >= first_seen + 86400",
                                     NULL));
    }
    assert_string_equal(
        test_rows(database, "SELECT map, playlist, vehicle, seat, faction FROM round_results"),
        "unknown|unknown|unknown|unknown|unknown\n");
}
