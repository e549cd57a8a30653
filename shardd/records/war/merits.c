#include "shardd/records/war/merits.h"

void merits_award(struct database *database, int64_t move, const struct season_id *season,
                  int64_t account, int side, int32_t merit)
{
    const struct sql_value *values = SQL_VALUES(SQL_INT(account), SQL_TEXT(season->text),
                                                SQL_INT(side), SQL_INT(merit), SQL_INT(move));
    if (sql_run(
            database,
            "INSERT OR IGNORE INTO war_deeds SELECT ?5, id, ?2, ?3, ?4 FROM players WHERE id = ?1",
            values) > 0) {
        sql_run(database,
                "INSERT INTO war_merits SELECT player, season, side, 1, merit FROM war_deeds"
                " WHERE move = ?5 AND player = ?1"
                " ON CONFLICT DO UPDATE SET battles = battles + 1, merit = merit + ?4",
                values);
    }
}

void merits_take_back(struct database *database, int64_t move)
{
    const struct sql_value *values = SQL_VALUES(SQL_INT(move));
    sql_run(database,
            "UPDATE war_merits SET battles = battles - 1, merit = war_merits.merit - deed.merit"
            " FROM war_deeds deed WHERE move = ? AND deed.player = war_merits.player"
            " AND deed.season = war_merits.season",
            values);
    sql_run(database,
            "DELETE FROM war_merits WHERE battles <= 0"
            " AND (player, season) IN (SELECT player, season FROM war_deeds WHERE move = ?)",
            values);
}

struct honours merits_read_best(struct database *database, const struct season_id *season)
{
    struct honours honours = {0};
    sqlite3_stmt *row = sql_query(database,
                                  "SELECT name, side != 0, merit FROM war_merits"
                                  " JOIN players ON id = player WHERE season = ?"
                                  " ORDER BY merit DESC, folded LIMIT ?",
                                  SQL_VALUES(SQL_TEXT(season->text), SQL_INT(MAX_HONOURS)));
    while (sql_next(database, row)) {
        struct honour *honour = &honours.all[honours.count++];
        TEXT_COPY(honour->name, sql_column_text(row, 0));
        honour->side = sqlite3_column_int(row, 1);
        honour->merit = sqlite3_column_int(row, 2);
    }
    return honours;
}
