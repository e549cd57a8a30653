#include "shardd/cluster/log/row_entries.h"

#include <stdlib.h>
#include <string.h>

#include "shardd/cluster/log/shared_tables.h"

/* A change that was made here, and has yet to get its index, will come later in the log. */
static bool is_superseded(const struct application *application)
{
    const struct entry *entry = application->entry;
    return sql_integer(application->database,
                       "SELECT 1 FROM cluster_outbox WHERE subject = ? AND subject != ''"
                       " AND id != ? LIMIT 1",
                       SQL_VALUES(SQL_TEXT(entry->subject), SQL_TEXT(entry->id))) != 0;
}

static void blank_up_to(const struct application *application, int64_t index)
{
    sql_run(application->database,
            "UPDATE cluster_log SET kind = '', subject = '', body = '{}'"
            " WHERE subject = ? AND subject != '' AND place <= ?",
            SQL_VALUES(SQL_TEXT(application->entry->subject), SQL_INT(index)));
}

static void tell(const struct application *application, const struct shared_table *table)
{
    if (table->concerns_players) {
        entry_kind_note(
            application, ACCOUNT_CIRCLE_CHANGED,
            "SELECT id, name FROM players WHERE uid IN (SELECT value FROM json_each(?))",
            SQL_VALUES(SQL_TEXT(application->entry->body)));
    }
    if (strcmp(table->name, "reports") == 0) {
        application->news->has_reports = true;
    }
}

static void apply(const struct application *application)
{
    struct database *database = application->database;
    const struct entry *entry = application->entry;
    const struct shared_table *table = shared_tables_find(entry->subject);
    if (table == NULL) {
        return;
    }

    sql_run(database, "UPDATE cluster_row_progress SET place = ?",
            SQL_VALUES(SQL_INT(entry->position.index)));
    blank_up_to(application, entry->position.index - 1);
    if (is_superseded(application)) {
        return;
    }

    bool applies = strcmp(entry->kind, row_gone_entry.name) == 0
                       ? shared_table_delete(database, table, entry->body)
                       : shared_table_write(database, table, entry->body);
    if (!applies) {
        blank_up_to(application, entry->position.index);
    }
    tell(application, table);
}

void row_entries_catch_up(struct database *database)
{
    struct entries missed = {0};
    sqlite3_stmt *row = sql_query(database,
                                  "SELECT id, kind, subject, body, place FROM cluster_log"
                                  " WHERE place > (SELECT place FROM cluster_row_progress)"
                                  " AND kind IN ('row', 'row gone') ORDER BY place",
                                  NULL);
    while (sql_next(database, row)) {
        entries_append(&missed, sql_column_text(row, 0), sql_column_text(row, 1),
                       sql_column_text(row, 2), sql_column_text(row, 3))
            ->position.index = sqlite3_column_int64(row, 4);
    }

    const struct change_listener *listener = database->listener;
    struct cluster_news news = {0};
    database->listener = NULL;
    for (int i = 0; i < missed.count; i++) {
        apply(&(struct application){database, &missed.all[i], &news});
    }
    database->listener = listener;

    free(news.accounts.all);
    entries_free(&missed);
}

const struct entry_kind row_entry = {"row", .apply = apply};
const struct entry_kind row_gone_entry = {"row gone", .apply = apply};
