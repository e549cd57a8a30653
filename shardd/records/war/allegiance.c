#include "shardd/records/war/allegiance.h"

#include "shardd/records/names/program_mark.h"

struct war_allegiance allegiance_read(struct database *database, int64_t account)
{
    struct war_allegiance allegiance = {0};
    sqlite3_stmt *row = sql_query(
        database, "SELECT season, side != 0, fought FROM war_allegiances WHERE player = ?",
        SQL_VALUES(SQL_INT(account)));
    while (sql_next(database, row)) {
        TEXT_COPY(allegiance.season.text, sql_column_text(row, 0));
        allegiance.side = sqlite3_column_int(row, 1);
        allegiance.fought_s = sqlite3_column_int64(row, 2);
    }
    return allegiance;
}

void allegiance_write(struct database *database, int64_t account,
                      const struct war_allegiance *allegiance)
{
    sql_run(database,
            "INSERT INTO war_allegiances SELECT id, ?2, ?3, ?4 FROM players WHERE id = ?1"
            " ON CONFLICT DO UPDATE SET season = ?2, side = ?3, fought = ?4",
            SQL_VALUES(SQL_INT(account), SQL_TEXT(allegiance->season.text),
                       SQL_INT(allegiance->side), SQL_INT(allegiance->fought_s)));
}

int32_t allegiance_count(struct database *database, const struct season_id *season, int side,
                         int64_t since_s)
{
    return (int32_t)sql_integer(
        database,
        "SELECT count(*) FROM war_allegiances WHERE season = ? AND side = ? AND fought > ?"
        " AND NOT " SQL_IS_PROGRAM("war_allegiances.player"),
        SQL_VALUES(SQL_TEXT(season->text), SQL_INT(side), SQL_INT(since_s)));
}
