#include "shardd/records/erasure.h"

#include "base/text.h"
#include "shardd/records/sanction.h"
#include "shardd/records/replay_files.h"

/* A player's entries have their uid as the subject, and those of a sanction have its target. */
static void blank_subject(struct database *database, const char *subject)
{
    const struct sql_value *values = SQL_VALUES(SQL_TEXT(subject));
    sql_run(database,
            "UPDATE cluster_log SET kind = '', subject = '', body = '{}'"
            " WHERE subject = ? AND subject != '' AND kind NOT IN ('name', 'erasure')",
            values);
    sql_run(database,
            "DELETE FROM cluster_outbox"
            " WHERE subject = ? AND subject != '' AND kind NOT IN ('name', 'erasure')",
            values);
}

static void blank_sanctions(struct database *database, const char *folded)
{
    struct sanction on_name;
    sanction_target_name(&on_name, folded);
    blank_subject(database, on_name.target);
}

/* The entry that made the player stays, under the bare uid, as their rounds do: other players'
 * ratings follow from them. */
#define WITHOUT_NAME                                                             \
    " SET body = json_set(body, '$.name', ?1, '$.folded', ?1, '$.skeleton', ?1)" \
    " WHERE subject = ?1 AND subject != '' AND kind = 'name'"

void erasure_blank_entries(struct database *database, const char *uid)
{
    const struct sql_value *values = SQL_VALUES(SQL_TEXT(uid));
    char folded[NAME_KEY_SIZE] = "";
    sqlite3_stmt *row = sql_query(database,
                                  "SELECT body ->> 'folded' FROM cluster_log"
                                  " WHERE subject = ? AND subject != '' AND kind = 'name'",
                                  values);
    while (sql_next(database, row)) {
        TEXT_COPY(folded, sql_column_text(row, 0));
    }

    blank_sanctions(database, folded);
    blank_subject(database, uid);
    sql_run(database, "UPDATE cluster_log" WITHOUT_NAME, values);
    sql_run(database, "UPDATE cluster_outbox" WITHOUT_NAME, values);
}

void erasure_erase_player(struct database *database, int64_t id, int64_t now_s)
{
    char folded[NAME_KEY_SIZE] = "";
    char uid[NAME_KEY_SIZE] = "";
    sqlite3_stmt *row = sql_query(database, "SELECT folded, uid FROM players WHERE id = ?",
                                  SQL_VALUES(SQL_INT(id)));
    while (sql_next(database, row)) {
        TEXT_COPY(folded, sql_column_text(row, 0));
        TEXT_COPY(uid, sql_column_text(row, 1));
    }

    archive_blank_names(database, id);
    sanction_save_anonymous(database, folded, now_s);
    sql_run(database, "DELETE FROM players WHERE id = ?", SQL_VALUES(SQL_INT(id)));

    /* Not left until the erasure comes back from Redis, which may be off for good. */
    blank_sanctions(database, folded);
    erasure_blank_entries(database, uid);
}
