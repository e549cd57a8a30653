/* Runs each query of docs/queries.md on known data. */
#include "base/clock.h"
#include "shardd/store/schema.h"
#include "tests/support/records.h"

#define FENCE "```"

static const struct {
    const char *heading;
    const char *rows;
} answers[] = {
    {"Is the shard growing?", "2026-03|2\n2026-05|1\n"},
    {"When do people come?", "09|1\n20|3\n"},
    {"How do they come, and how long do they stay?", "ssh|3|15.0\nweb|1|5.0\n"},
    {"Who has stopped coming?", "alice|2|2026-03-03\n"},
    {"Which playlists are played?", "tanks|2|2.0\nnone|1|1.0\nunknown|1|1.0\n"},
    {"Is a vehicle too strong on one map?", "steppe|heavy|3|0.33\nsteppe|light|3|0.67\n"},
    {"Which seats do people walk out of?", "gunner|1|1.0\ndriver|5|0.0\n"},
    {"Who has fallen furthest from their best?", "bob|7.0|4.0\nalice|3.0|3.0\n"},
    {"How have two players done against each other?", "4|3|1\n"},
};

static void add_visits(struct database *database)
{
    const int64_t evening_s = TEST_MONDAY_S + INT64_C(20) * S_PER_HOUR;
    const int64_t may_s = evening_s + INT64_C(70) * S_PER_DAY;
    test_add_visit(database, 1, WAY_SSH, evening_s, 600);
    test_add_visit(database, 1, WAY_SSH, evening_s + S_PER_DAY, 1200);
    test_add_visit(database, 2, WAY_WEB, TEST_MONDAY_S + INT64_C(9) * S_PER_HOUR, 300);
    visit_rows_write(database, 2, &(struct visit_row){may_s, .way = WAY_SSH, .seen_s = may_s});
}

static void add_rounds(struct database *database)
{
    struct round_result *rounds[] = {test_duel(TEST_MONDAY_S, 0), test_duel(TEST_MONDAY_S, 1),
                                     test_duel(TEST_MONDAY_S, 0), test_duel(TEST_MONDAY_S, 0)};
    TEXT_COPY(rounds[0]->playlist, "tanks");
    TEXT_COPY(rounds[1]->playlist, "tanks");
    TEXT_COPY(rounds[2]->players[1].seat, "gunner");
    rounds[2]->players[1].left_early = true;

    /* As a shard of the first release would tell of it. */
    rounds[3]->map[0] = rounds[3]->playlist[0] = '\0';
    rounds[3]->players[0].vehicle[0] = rounds[3]->players[1].vehicle[0] = '\0';

    for (int i = 0; i < COUNT_OF(rounds); i++) {
        assert_true(results_save(database, rounds[i]));
    }
    assert_true(sql_script(database,
                           "UPDATE rating_changes SET rating = iif(player = 1, 3, 8 - match);"
                           "UPDATE players SET mu = 2 + id, sigma = 0"));
}

TEST(every_query_in_the_manual_gives_the_known_answer)
{
    struct database *database = test_database(schema_version);
    test_add_player(database, "alice", TEST_MONDAY_S);
    test_add_player(database, "bob", TEST_MONDAY_S);
    add_visits(database);
    add_rounds(database);

    const char *rest = test_read(SOURCE_DIR "/docs/queries.md");
    for (int i = 0; i < COUNT_OF(answers); i++) {
        const char *heading = strstr(rest, answers[i].heading);
        const char *query = strstr(rest, FENCE "sql\n");
        assert_true(heading != NULL && heading < query);

        query += strlen(FENCE "sql\n");
        rest = strstr(query, FENCE);
        assert_string_equal(test_rows(database, test_text("%.*s", (int)(rest - query), query)),
                            answers[i].rows);
    }
    assert_lacks(rest, FENCE "sql");
}
