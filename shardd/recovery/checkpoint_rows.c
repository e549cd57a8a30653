#include "shardd/recovery/checkpoint_rows.h"

#include "base/array.h"

void checkpoint_rows_delete(struct database *database, int32_t room)
{
    sql_run(database, "DELETE FROM checkpoints WHERE room = ?", SQL_VALUES(SQL_INT(room)));
}

void checkpoint_rows_write(struct database *database, const struct checkpoint_row *row)
{
    checkpoint_rows_delete(database, row->room);
    if (row->size == 0) {
        return;
    }

    sql_run(database, "INSERT INTO checkpoints VALUES (?, ?, ?, ?)",
            SQL_VALUES(SQL_INT(row->room), SQL_BLOB(row->sealed, row->size),
                       SQL_INT(row->restorations), SQL_INT(row->faults)));
    for (int i = 0; i < row->account_count; i++) {
        sql_run(database, "INSERT INTO checkpoint_seats SELECT ?, id FROM players WHERE id = ?",
                SQL_VALUES(SQL_INT(row->room), SQL_INT(row->accounts[i])));
    }
}

void checkpoint_rows_clear(struct database *database)
{
    sql_run(database, "DELETE FROM checkpoints", NULL);
}

void checkpoint_rows_vouch(struct database *database, int64_t now_s)
{
    sql_run(database, "UPDATE checkpoint_clock SET time = ?", SQL_VALUES(SQL_INT(now_s)));
}

void checkpoint_rows_count_crash(struct database *database, bool has_faulted, int32_t suspect)
{
    sql_run(database,
            "UPDATE checkpoints SET restorations = restorations + 1,"
            " faults = faults + (?1 AND ?2 IN (0, room))",
            SQL_VALUES(SQL_INT(has_faulted), SQL_INT(suspect)));
}

bool checkpoint_rows_are_none(struct database *database)
{
    return sql_integer(database, "SELECT 1 FROM checkpoints LIMIT 1", NULL) == 0;
}

void checkpoint_rows_read(struct database *database, struct stored_checkpoints *stored)
{
    *stored = (struct stored_checkpoints){
        .vouched_s = sql_integer(database, "SELECT time FROM checkpoint_clock", NULL)};
    sqlite3_stmt *row = sql_query(
        database, "SELECT room, restorations, faults, sealed FROM checkpoints ORDER BY room", NULL);
    while (sql_next(database, row)) {
        struct stored_checkpoint *one = ARRAY_APPEND(stored);
        *one = (struct stored_checkpoint){sqlite3_column_int(row, 0), sqlite3_column_int(row, 1),
                                          sqlite3_column_int(row, 2)};
        const void *sealed = sqlite3_column_blob(row, 3);
        if (sealed != NULL) {
            buffer_append(&one->sealed, sealed, (size_t)sqlite3_column_bytes(row, 3));
        }
    }
}

bool checkpoint_rows_have_seat(struct database *database, int32_t room, int64_t account)
{
    return sql_integer(database, "SELECT 1 FROM checkpoint_seats WHERE room = ? AND player = ?",
                       SQL_VALUES(SQL_INT(room), SQL_INT(account))) != 0;
}
