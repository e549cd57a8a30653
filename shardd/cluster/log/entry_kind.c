#include "shardd/cluster/log/entry_kind.h"

#include "base/array.h"
#include "base/text.h"
#include "shardd/cluster/log/outbox.h"

bool entry_kind_run(const struct application *application, const char *statement)
{
    const struct entry *entry = application->entry;
    return !outbox_has_successor(application->database, entry->id) &&
           sql_run(application->database, statement,
                   SQL_VALUES(SQL_TEXT(entry->subject), SQL_TEXT(entry->body))) > 0;
}

void entry_kind_note(const struct application *application, enum account_event event,
                     const char *statement, const struct sql_value *values)
{
    sqlite3_stmt *row = sql_query(application->database, statement, values);
    while (sql_next(application->database, row)) {
        struct account_news *news = ARRAY_APPEND(&application->news->accounts);
        news->event = event;
        news->account = sqlite3_column_int64(row, 0);
        TEXT_COPY(news->name, sql_column_text(row, 1));
    }
}

void entry_kind_blank(struct database *database, int64_t index)
{
    sql_run(database, "UPDATE cluster_log SET kind = '', subject = '', body = '{}' WHERE place = ?",
            SQL_VALUES(SQL_INT(index)));
}

void entry_kind_blank_subject(struct database *database, const char *subject, int64_t last_index)
{
    sql_run(database,
            "UPDATE cluster_log SET kind = '', subject = '', body = '{}'"
            " WHERE subject = ? AND subject != '' AND place <= ?",
            SQL_VALUES(SQL_TEXT(subject), SQL_INT(last_index)));
}

void entry_kind_blank_earlier(struct database *database, const struct entry *entry)
{
    sql_run(
        database,
        "UPDATE cluster_log SET kind = '', subject = '', body = '{}'"
        " WHERE subject = ?1 AND subject != '' AND place < ?2"
        " AND kind || ' ' LIKE substr(?3, 1, instr(?3 || ' ', ' ') - 1) || ' %'"
        " AND coalesce(body ->> 'key', body ->> 'kind') IS coalesce(?4 ->> 'key', ?4 ->> 'kind')",
        SQL_VALUES(SQL_TEXT(entry->subject), SQL_INT(entry->position.index), SQL_TEXT(entry->kind),
                   SQL_TEXT(entry->body)));
}

void entry_kind_erase_whole(struct database *database, const char *kind, const char *subject)
{
    const struct sql_value *values = SQL_VALUES(SQL_TEXT(subject), SQL_TEXT(kind));
    sql_run(database,
            "UPDATE cluster_log SET kind = '', subject = '', body = '{}'"
            " WHERE subject = ? AND subject != '' AND kind = ?",
            values);
    sql_run(database, "DELETE FROM cluster_outbox WHERE subject = ? AND subject != '' AND kind = ?",
            values);
}

void entry_kind_restore_ratings(struct database *database, int64_t index)
{
    const struct sql_value *values = SQL_VALUES(SQL_INT(index));
    sql_run(database,
            "INSERT OR REPLACE INTO cluster_ratings"
            " SELECT uid, mu, sigma FROM cluster_undo WHERE place = ?",
            values);
    sql_run(database,
            "UPDATE players SET mu = was.mu, sigma = was.sigma FROM cluster_undo was"
            " WHERE was.uid = players.uid AND place = ?",
            values);
    sql_run(database, "DELETE FROM cluster_undo WHERE place = ?", values);
}
