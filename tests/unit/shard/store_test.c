/* The database: migrations, results and ratings. */
#include <unistd.h>

#include "base/file.h"
#include "shardd/records/rating.h"
#include "shardd/records/results.h"
#include "shardd/store/schema.h"
#include "tests/support/test.h"

static void close_database(void *database)
{
    sql_close(database);
}

static struct database *with_players(void)
{
    struct database *database = test_alloc(sizeof *database);
    struct error error;
    assert_true(schema_open(database, test_path("shard.db"), &error));
    test_defer(close_database, database);
    assert_true(sql_script(database,
                           "INSERT INTO players (name, folded, skeleton, first_seen, last_seen) "
                           "VALUES ('a', 'a', 'a', 0, 0), ('b', 'b', 'b', 0, 0)"));
    return database;
}

static struct round_result *a_beats_b(int round, bool rated)
{
    struct round_result *result = test_alloc(sizeof *result + 2 * sizeof result->players[0]);
    *result = (struct round_result){
        .match_id = {1}, .round = round, .rated = rated, .completed = true, .player_count = 2};
    result->players[0] = (struct player_result){.account = 1,
                                                .rank = 1,
                                                .won = true,
                                                .frags = 2,
                                                .ticks_played = 45,
                                                .weapon_count = 1,
                                                .weapons = {{"torpedo", 3, 2}}};
    result->players[1] = (struct player_result){.account = 2, .side = 1, .rank = 2, .deaths = 2};
    return result;
}

static void check_case(const json_t *example)
{
    struct rating ratings[MAX_RATED];
    int count = 0;
    size_t team;
    size_t index;
    json_t *members;
    json_t *member;
    json_array_foreach (json_object_get(example, "before"), team, members) {
        json_array_foreach (members, index, member) {
            int rank =
                (int)json_integer_value(json_array_get(json_object_get(example, "rank"), team));
            ratings[count++] = (struct rating){json_number_at(member, "mu"),
                                               json_number_at(member, "sigma"), (int)team, rank};
        }
    }

    rating_update(ratings, count);
    count = 0;
    json_array_foreach (json_object_get(example, "after"), team, members) {
        json_array_foreach (members, index, member) {
            assert_between(ratings[count].mu - json_number_at(member, "mu"), -1e-9, 1e-9);
            assert_between(ratings[count++].sigma - json_number_at(member, "sigma"), -1e-9, 1e-9);
        }
    }
}

static void check_cases(const json_t *file)
{
    const json_t *cases = json_object_get(file, "cases");
    assert_true(json_array_size(cases) >= 5);
    for (size_t i = 0; i < json_array_size(cases); i++) {
        check_case(json_array_get(cases, i));
    }
}

TEST(ratings_match_the_reference_values)
{
    check_cases(test_vectors("ratings.json"));
}

TEST(ratings_match_a_second_implementation)
{
    check_cases(test_json(test_read(SOURCE_DIR "/tests/vectors/ratings.json")));
}

static void save(struct database *database, const struct round_result *result)
{
    if (results_save_totals(database, result, NULL)) {
        results_save_ratings(database, result);
    }
}

TEST(saving_a_round_twice_counts_it_once)
{
    struct database *database = with_players();
    save(database, a_beats_b(1, true));
    save(database, a_beats_b(1, true));
    save(database, a_beats_b(2, false));

    assert_int_equal(sql_integer(database,
                                 "SELECT wins = 2 AND frags = 4 AND rounds = 2 AND matches = 1 AND "
                                 "seconds_played = 3 FROM players WHERE id = 1",
                                 NULL),
                     1);
    assert_int_equal(sql_integer(database, "SELECT shots * 10 + hits FROM player_weapons", NULL),
                     64);
    assert_int_equal(sql_integer(database,
                                 "SELECT round(rating * 1000) FROM player_stats WHERE name = 'a'",
                                 NULL),
                     3438);
    assert_int_equal(
        sql_integer(database, "SELECT deaths FROM player_stats WHERE name = 'b'", NULL), 4);
    assert_int_equal(database->failure, SQLITE_OK);
}

TEST(a_player_deleted_mid_round_costs_the_others_nothing)
{
    struct database *database = with_players();
    sql_script(database, "DELETE FROM players WHERE id = 2");
    save(database, a_beats_b(1, true));
    assert_int_equal(sql_integer(database, "SELECT wins FROM player_stats", NULL), 1);
}

TEST(a_migration_follows_a_backup_and_a_failed_one_changes_nothing)
{
    const char *const good[] = {"CREATE TABLE t (a); INSERT INTO t VALUES (7);",
                                "ALTER TABLE t ADD COLUMN b DEFAULT 1;"};
    const char *const bad[] = {good[0], "DELETE FROM t; nonsense;"};
    const char *path = test_path("shard.db");
    struct database database;
    struct error error;
    assert_true(schema_open_with(&database, path, good, 1, &error));
    sql_close(&database);

    assert_false(schema_open_with(&database, path, bad, 2, &error));
    assert_true(schema_open_with(&database, path, good, 2, &error));
    assert_int_equal(sql_integer(&database, "SELECT a + b FROM t", NULL), 8);
    sql_close(&database);

    assert_true(schema_open_with(&database, test_path("shard.db.v1.backup"), good, 1, &error));
    assert_int_equal(sql_integer(&database, "SELECT a FROM t", NULL), 7);
    sql_close(&database);
}

static void assert_refused_untouched(const char *path, const char *words)
{
    struct database database;
    struct error error;
    size_t sizes[2];
    char *before = file_read(path, 1 << 20, &sizes[0], &error);
    test_defer(free, before);
    assert_false(schema_open(&database, path, &error));
    assert_contains(error.text, words);

    char *after = file_read(path, 1 << 20, &sizes[1], &error);
    test_defer(free, after);
    assert_int_equal(sizes[0], sizes[1]);
    assert_memory_equal(before, after, sizes[0]);
}

TEST(a_newer_foreign_or_damaged_database_is_refused_untouched)
{
    const char *path = test_path("shard.db");
    struct database *database = with_players();
    sql_script(database, "PRAGMA user_version = 999");
    sql_close(database);
    assert_refused_untouched(path, "from a later Hulldown");

    assert_int_equal(truncate(path, 6000), 0);
    assert_refused_untouched(path, "damaged");
    assert_refused_untouched(test_write("text.db", test_text("%0900d", 1)), "damaged");

    sqlite3_open(test_path("other.db"), &database->handle);
    sql_script(database, "CREATE TABLE recipes (name)");
    sql_close(database);
    assert_refused_untouched(test_path("other.db"), "not a Hulldown database");
}
