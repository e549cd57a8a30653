#include "shardd/records/names/program_mark.h"

void program_mark_set(struct database *database, int64_t id)
{
    sql_run(database, "INSERT INTO player_marks VALUES (?, 'program') ON CONFLICT DO NOTHING",
            SQL_VALUES(SQL_INT(id)));
}

bool program_mark_is_set(struct database *database, int64_t id)
{
    return sql_has_table(database, "player_marks") &&
           sql_integer(database, "SELECT " SQL_IS_PROGRAM("?"), SQL_VALUES(SQL_INT(id))) != 0;
}
