#include "shardd/records/standings.h"

#include "base/text.h"
#include "shardd/records/names/program_mark.h"

/* Sigma starts at 8.3, and falls below this in about eight even duels. */
#define SELECT_RECORD \
    "SELECT name, wins, frags, deaths, rounds, round(rating * 100), sigma > 6.75 FROM players"

int64_t standings_find(struct database *database, const char *name)
{
    char folded[NAME_KEY_SIZE];
    return name_fold(folded, name_without_label(name))
               ? sql_integer(database, "SELECT id FROM players WHERE folded = ?",
                             SQL_VALUES(SQL_TEXT(folded)))
               : 0;
}

void standings_read_folded(struct database *database, int64_t id, char folded[NAME_KEY_SIZE])
{
    folded[0] = '\0';
    sqlite3_stmt *row =
        sql_query(database, "SELECT folded FROM players WHERE id = ?", SQL_VALUES(SQL_INT(id)));
    while (sql_next(database, row)) {
        text_copy(folded, NAME_KEY_SIZE, sql_column_text(row, 0));
    }
}

static void read_record(sqlite3_stmt *row, struct player_record *record)
{
    TEXT_COPY(record->name, sql_column_text(row, 0));
    record->wins = sqlite3_column_int64(row, 1);
    record->frags = sqlite3_column_int64(row, 2);
    record->deaths = sqlite3_column_int64(row, 3);
    record->rounds = sqlite3_column_int64(row, 4);
    record->rating_hundredths = sqlite3_column_int64(row, 5);
    record->provisional = sqlite3_column_int(row, 6) != 0;
}

void standings_read_player(struct database *database, int64_t id, struct player_record *record)
{
    for (sqlite3_stmt *row =
             sql_query(database, SELECT_RECORD " WHERE id = ?", SQL_VALUES(SQL_INT(id)));
         sql_next(database, row);) {
        read_record(row, record);
        record->program = program_mark_is_set(database, id);
    }
}

void standings_read_top(struct database *database, struct leaderboard *leaderboard)
{
    leaderboard->rows_count = 0;
    sqlite3_stmt *row = sql_query(
        database,
        leaderboard->programs
            ? SELECT_RECORD " WHERE id IN (" SELECT_PROGRAMS ")" STANDINGS_ORDER " LIMIT ?"
            : SELECT_RECORD " WHERE NOT " SQL_IS_PROGRAM("id") STANDINGS_ORDER " LIMIT ?",
        SQL_VALUES(SQL_INT(LEADERBOARD_ROWS)));
    while (sql_next(database, row)) {
        struct player_record *record = &leaderboard->rows[leaderboard->rows_count++];
        read_record(row, record);
        record->program = leaderboard->programs;
    }
}
