/* A database without a shard, and made-up players, visits and rounds to store in it. */
#pragma once

#include "shardd/records/results.h"
#include "shardd/records/rollups/visit_rows.h"
#include "tests/support/test.h"

/* 2026-03-02, a Monday. */
#define TEST_MONDAY_S INT64_C(1772409600)

/* The scratch file shard.db with so many migrations, open until the test ends. It doesn't wait for
 * the disk. */
struct database *test_database(int version);

/* Returns their id. */
int64_t test_add_player(struct database *database, const char *name, int64_t first_seen_s);
void test_add_visit(struct database *database, int64_t player, enum way_in way, int64_t started_s,
                    int64_t seconds);

/* A completed match of one round, not yet saved: players 1 and 2 as the drivers of "light" and
 * "heavy" tanks on "steppe", for sides 0 and 1. There is room for two more. */
struct round_result *test_duel(int64_t ended_s, int winner);

/* The rows of a query as "a|b\n", with nothing for null. */
const char *test_rows(struct database *database, const char *query);

/* Takes the value over, until the test ends. */
json_t *test_keep(json_t *value);

/* One key of each row, with a blank between each two. */
const char *test_column(const json_t *rows, const char *key);
