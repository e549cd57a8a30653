#include "shardd/cluster/log/sanction_entries.h"

#include <string.h>

#include "base/text.h"
#include "shardd/cluster/log/outbox.h"
#include "shardd/records/sanction.h"

/* The statement takes the kind and the target. */
static void encode_with(struct database *database, const struct change *change,
                        const char *statement)
{
    const struct sanction *sanction = change->sanction;
    sql_run(database, statement,
            SQL_VALUES(SQL_TEXT(sanction_kind_name(sanction->kind)), SQL_TEXT(sanction->target)));
}

static void apply_with(const struct application *application, const char *statement)
{
    if (entry_kind_run(application, statement)) {
        application->news->has_sanctions = true;
    }
}

static void encode_sanction(struct database *database, const struct change *change)
{
    encode_with(database, change,
                OUTBOX_ADD("sanction") "target, json_object('kind', kind, 'reason', reason,"
                                       " 'made', made, 'expires', expires)"
                                       " FROM sanctions WHERE kind = ? AND target = ?");
}

/* An erased player's sanction replaces the one on their name, here and in the log. */
static void drop_named_form(const struct application *application)
{
    struct database *database = application->database;
    char named[TARGET_SIZE] = "";
    sqlite3_stmt *row = sql_query(
        database,
        "SELECT target, substr(target, 6) FROM sanctions"
        " WHERE ?1 LIKE 'erased:%' AND kind = ?2 ->> 'kind' AND target LIKE 'name:%'",
        SQL_VALUES(SQL_TEXT(application->entry->subject), SQL_TEXT(application->entry->body)));
    while (sql_next(database, row)) {
        struct sanction hashed = {0};
        sanction_target_erased(&hashed, sql_column_text(row, 1));
        if (strcmp(hashed.target, application->entry->subject) == 0) {
            TEXT_COPY(named, sql_column_text(row, 0));
        }
    }
    if (named[0] == '\0') {
        return;
    }

    const struct sql_value *values =
        SQL_VALUES(SQL_TEXT(named), SQL_TEXT(application->entry->body));
    sql_run(database, "DELETE FROM sanctions WHERE target = ?1 AND kind = ?2 ->> 'kind'", values);
    sql_run(database,
            "UPDATE cluster_log SET kind = '', subject = '', body = '{}'"
            " WHERE subject = ?1 AND subject != '' AND body ->> 'kind' = ?2 ->> 'kind'",
            values);
    application->news->has_sanctions = true;
}

static void apply_sanction(const struct application *application)
{
    drop_named_form(application);
    apply_with(application,
               "INSERT OR REPLACE INTO sanctions VALUES"
               " (?2 ->> 'kind', ?1, ?2 ->> 'reason', ?2 ->> 'made', ?2 ->> 'expires')");
}

static void encode_sanction_keys(struct database *database, const struct change *change)
{
    encode_with(database, change,
                OUTBOX_ADD("sanction keys") "target, json_object('kind', kind, 'keys', keys)"
                                            " FROM sanction_keys WHERE kind = ? AND target = ?");
}

static void apply_sanction_keys(const struct application *application)
{
    apply_with(application,
               "INSERT OR REPLACE INTO sanction_keys SELECT kind, target, ?2 ->> 'keys'"
               " FROM sanctions WHERE target = ?1 AND kind = ?2 ->> 'kind'");
}

static void encode_sanction_gone(struct database *database, const struct change *change)
{
    encode_with(database, change, OUTBOX_ADD("sanction gone") "?2, json_object('kind', ?1)");
}

static void apply_sanction_gone(const struct application *application)
{
    apply_with(application, "DELETE FROM sanctions WHERE target = ?1 AND kind = ?2 ->> 'kind'");
}

/* An erased player's stays even once it is lifted, since it also ends the one on their name. */
static void fold(struct database *database, const struct entry *entry)
{
    if (strncmp(entry->subject, "erased:", strlen("erased:")) != 0) {
        entry_kind_blank_earlier(database, entry);
    }
}

const struct entry_kind sanction_entry = {"sanction", encode_sanction, apply_sanction,
                                          .erase = entry_kind_erase_whole, .fold = fold};
const struct entry_kind sanction_keys_entry = {
    "sanction keys", encode_sanction_keys, apply_sanction_keys, .erase = entry_kind_erase_whole};
const struct entry_kind sanction_gone_entry = {"sanction gone", encode_sanction_gone,
                                               apply_sanction_gone, .erase = entry_kind_erase_whole,
                                               .fold = fold};
