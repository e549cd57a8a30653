#include "tests/support/records.h"

#include "shardd/store/schema.h"

enum {
    TEXT_SIZE = 4096,
    MOST_PLAYERS = 4
};

static void close_database(void *database)
{
    sql_close(database);
}

struct database *test_database(int version)
{
    struct database *database = test_alloc(sizeof *database);
    struct error error;
    assert_true(
        schema_open_with(database, test_path("shard.db"), schema_migrations, version, &error));
    test_defer(close_database, database);
    assert_true(sql_script(database, "PRAGMA synchronous = OFF"));
    return database;
}

int64_t test_add_player(struct database *database, const char *name, int64_t first_seen_s)
{
    return sql_integer(database,
                       "INSERT INTO players (name, folded, skeleton, first_seen, last_seen)"
                       " VALUES (?1, ?1, ?1, ?2, ?2) RETURNING id",
                       SQL_VALUES(SQL_TEXT(name), SQL_INT(first_seen_s)));
}

void test_add_visit(struct database *database, int64_t player, enum way_in way, int64_t started_s,
                    int64_t seconds)
{
    visit_rows_write(database, player,
                     &(struct visit_row){started_s, 0, way, started_s + seconds, true, 1, 1});
}

struct round_result *test_duel(int64_t ended_s, int winner)
{
    static uint32_t serial;
    struct round_result *result =
        test_alloc(sizeof *result + MOST_PLAYERS * sizeof result->players[0]);
    *result = (struct round_result){.match_started_s = ended_s,
                                    .ended_s = ended_s,
                                    .theatre = THEATRE_LAND,
                                    .round = 1,
                                    .completed = true,
                                    .rated = true,
                                    .leading_side = winner,
                                    .has_teams = true,
                                    .map = "steppe",
                                    .playlist = RESULT_NONE,
                                    .player_count = 2};
    serial++;
    memcpy(result->match_id, &serial, sizeof serial);

    result->players[0] = (struct player_result){1, 0, .vehicle = "light", .faction = "granite"};
    result->players[1] = (struct player_result){2, 1, .vehicle = "heavy", .faction = "zephyr"};
    for (struct player_result *player = result->players; player < result->players + 2; player++) {
        player->won = player->side == winner;
        player->rank = player->won ? 1 : 2;
        player->ticks_played = 1800 * TICKS_PER_S;
        TEXT_COPY(player->seat, "driver");
    }
    return result;
}

const char *test_rows(struct database *database, const char *query)
{
    const char *text = "";
    for (sqlite3_stmt *row = sql_query(database, query, NULL); sql_next(database, row);) {
        int count = sqlite3_column_count(row);
        for (int i = 0; i < count; i++) {
            char *longer = test_alloc(TEXT_SIZE);
            snprintf(longer, TEXT_SIZE, "%s%s%c", text, sql_column_text(row, i),
                     i + 1 < count ? '|' : '\n');
            text = longer;
        }
    }
    if (database->failure != SQLITE_OK) {
        fail_msg("%s", database->error.text);
    }
    return text;
}

static void release(void *value)
{
    json_decref(value);
}

json_t *test_keep(json_t *value)
{
    test_defer(release, value);
    return value;
}

const char *test_column(const json_t *rows, const char *key)
{
    char *text = test_alloc(TEXT_SIZE);
    size_t index;
    const json_t *row;
    json_array_foreach (rows, index, row) {
        const json_t *value = json_object_get(row, key);
        const char *gap = index > 0 ? " " : "";
        assert_non_null(value);
        if (json_is_number(value)) {
            text_append(text, TEXT_SIZE, "%s%.6g", gap, json_number_value(value));
        } else {
            text_append(text, TEXT_SIZE, "%s%s", gap,
                        json_is_null(value) ? "null" : json_string_value(value));
        }
    }
    return text;
}
