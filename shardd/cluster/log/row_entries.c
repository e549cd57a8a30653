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
    if (strcmp(table->name, "war_allegiances") == 0) {
        application->news->has_war = true;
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

    entry_kind_blank_subject(database, entry->subject, entry->position.index - 1);
    if (is_superseded(application)) {
        return;
    }

    bool applies = strcmp(entry->kind, row_gone_entry.name) == 0
                       ? shared_table_delete(database, table, entry->body)
                       : shared_table_write(database, table, entry->body);
    if (!applies) {
        entry_kind_blank_subject(database, entry->subject, entry->position.index);
    }
    tell(application, table);
}

static void fold(struct database *database, const struct entry *entry)
{
    const struct shared_table *table = shared_tables_find(entry->subject);
    if (table != NULL && table->is_history) {
        entry_kind_blank(database, entry->position.index);
    }
}

const struct entry_kind row_entry = {"row", .apply = apply, .fold = fold,
                                     .is_beyond_first_release = true};
const struct entry_kind row_gone_entry = {"row gone", .apply = apply,
                                          .is_beyond_first_release = true};
