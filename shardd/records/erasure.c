#include "shardd/records/erasure.h"

#include "base/text.h"
#include "shardd/records/change.h"
#include "shardd/records/replay_files.h"
#include "shardd/records/sanction_rows.h"

void erasure_erase_player(struct database *database, int64_t id, int64_t now_s)
{
    char folded[NAME_KEY_SIZE] = "";
    sqlite3_stmt *row =
        sql_query(database, "SELECT folded FROM players WHERE id = ?", SQL_VALUES(SQL_INT(id)));
    while (sql_next(database, row)) {
        TEXT_COPY(folded, sql_column_text(row, 0));
    }

    replay_files_blank_names(database, id);
    sanction_rows_make_anonymous(database, folded, now_s);
    change_report(database, (struct change){CHANGE_ERASURE, id});
    sql_run(database, "DELETE FROM players WHERE id = ?", SQL_VALUES(SQL_INT(id)));
}
