#include "shardd/cluster/log/outbox.h"

void outbox_read(struct database *database, int64_t *sequence, struct entries *entries)
{
    sqlite3_stmt *row = sql_query(database,
                                  "SELECT id, kind, subject, body, sequence FROM cluster_outbox"
                                  " WHERE sequence > ? ORDER BY sequence LIMIT ?",
                                  SQL_VALUES(SQL_INT(*sequence), SQL_INT(MAX_SENT_ENTRIES)));
    while (sql_next(database, row)) {
        entries_append(entries, sql_column_text(row, 0), sql_column_text(row, 1),
                       sql_column_text(row, 2), sql_column_text(row, 3));
        *sequence = sqlite3_column_int64(row, 4);
    }
}

int64_t outbox_count(struct database *database)
{
    return sql_integer(database, "SELECT count(*) FROM cluster_outbox", NULL);
}

void outbox_remove(struct database *database, const char *id)
{
    sql_run(database, "DELETE FROM cluster_outbox WHERE id = ?", SQL_VALUES(SQL_TEXT(id)));
}

void outbox_take_back(struct database *database, int64_t index)
{
    sql_run(database,
            "INSERT OR IGNORE INTO cluster_outbox"
            " SELECT (SELECT min(0, coalesce(min(sequence), 0)) - 1 FROM cluster_outbox),"
            " id, kind, subject, body FROM cluster_log WHERE place = ? AND kind != ''",
            SQL_VALUES(SQL_INT(index)));
}

/* Two entries are about the same thing if they have one subject, one kind apart from " gone", and
 * the same `key` or else `kind` in their bodies. */
bool outbox_has_successor(struct database *database, const char *id)
{
    return sql_integer(database,
                       "SELECT 1 FROM cluster_outbox own JOIN cluster_outbox later USING (subject)"
                       " WHERE own.id = ? AND later.subject != '' AND later.sequence > own.sequence"
                       " AND replace(later.kind, ' gone', '') = replace(own.kind, ' gone', '')"
                       " AND coalesce(later.body ->> 'key', later.body ->> 'kind')"
                       "     IS coalesce(own.body ->> 'key', own.body ->> 'kind') LIMIT 1",
                       SQL_VALUES(SQL_TEXT(id))) != 0;
}
