#include "shardd/cluster/log/entry_table.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "shardd/cluster/log/folded_totals.h"
#include "shardd/cluster/log/name_entry.h"
#include "shardd/cluster/log/outbox.h"
#include "shardd/cluster/log/player_entries.h"
#include "shardd/cluster/log/round_entry.h"
#include "shardd/cluster/log/row_entries.h"
#include "shardd/cluster/log/sanction_entries.h"
#include "shardd/cluster/log/war_entries.h"
#include "shardd/records/conduct/audit.h"
#include "shardd/records/erasure.h"
#include "shardd/records/sanction_rows.h"
#include "shardd/records/standings.h"

static void encode_erasure(struct database *database, const struct change *change);
static void apply_erasure(const struct application *application);
static void fold_erasure(struct database *database, const struct entry *entry);

/* An erasure stays in the log, so that later entries about that player can be ignored. */
static const struct entry_kind erasure_entry = {"erasure", encode_erasure, apply_erasure,
                                                entry_kind_restore_ratings, .fold = fold_erasure};

/* First those that a reported change makes. */
static const struct entry_kind *const kinds[] = {
    [CHANGE_RENAME] = &rename_entry,
    [CHANGE_NAME] = &name_entry,
    [CHANGE_NAME_LOST] = &name_lost_entry,
    [CHANGE_CHOICES] = &choices_entry,
    [CHANGE_ADMIN] = &admin_entry,
    [CHANGE_KEY] = &key_entry,
    [CHANGE_KEY_GONE] = &key_gone_entry,
    [CHANGE_CODE] = &code_entry,
    [CHANGE_CODE_GONE] = &code_gone_entry,
    [CHANGE_ERASURE] = &erasure_entry,
    [CHANGE_SANCTION] = &sanction_entry,
    [CHANGE_SANCTION_KEYS] = &sanction_keys_entry,
    [CHANGE_SANCTION_GONE] = &sanction_gone_entry,
    [CHANGE_ROUND] = &round_entry,
    [CHANGE_WAR_MOVE] = &war_move_entry,
    [CHANGE_KIND_COUNT] = &row_entry,
    &row_gone_entry,
    &totals_entry,
    &season_entry,
};

static const struct entry_kind *kind_named(const char *name)
{
    static const struct entry_kind unknown = {"", .erase = entry_kind_erase_whole};
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        if (strcmp(kinds[i]->name, name) == 0) {
            return kinds[i];
        }
    }
    return &unknown;
}

/* The subjects are the uid, and the target of a sanction on the name. The name is taken from the
 * log too, since the player may have gone from this shard already. */
static void erase_entries(struct database *database, const char *uid)
{
    struct entries found = {0};
    sqlite3_stmt *row = sql_query(
        database,
        "WITH subjects AS (SELECT ?1 UNION SELECT 'name:' || folded FROM players WHERE uid = ?1"
        " UNION SELECT 'name:' || (body ->> 'folded') FROM cluster_log"
        " WHERE subject = ?1 AND subject != '' AND kind IN ('name', 'rename'))"
        " SELECT kind, subject FROM cluster_log WHERE subject IN subjects AND subject != ''"
        " UNION SELECT kind, subject FROM cluster_outbox WHERE subject IN subjects AND subject != "
        "''",
        SQL_VALUES(SQL_TEXT(uid)));
    while (sql_next(database, row)) {
        entries_append(&found, "", sql_column_text(row, 0), sql_column_text(row, 1), "");
    }

    for (int i = 0; i < found.count; i++) {
        const struct entry_kind *kind = kind_named(found.all[i].kind);
        if (kind->erase != NULL) {
            kind->erase(database, found.all[i].kind, found.all[i].subject);
        }
    }
    entries_free(&found);
}

/* The other entries are erased now and not only when this comes back, since Redis may be off for
 * good. */
static void encode_erasure(struct database *database, const struct change *change)
{
    char uid[NAME_KEY_SIZE] = "";
    sqlite3_stmt *row = sql_query(
        database, OUTBOX_ADD("erasure") "uid, '{}' FROM players WHERE id = ? RETURNING subject",
        SQL_VALUES(SQL_INT(change->account)));
    while (sql_next(database, row)) {
        TEXT_COPY(uid, sql_column_text(row, 0));
    }
    erase_entries(database, uid);
}

/* The shard that erased the player had not heard of a sanction or a row of the audit that still
 * names them here, and no longer knows the name. So the anonymous form is shared from here. */
static void share_what_remains(const struct application *application)
{
    struct database *database = application->database;
    char folded[NAME_KEY_SIZE];
    int64_t id = sql_integer(database, "SELECT id FROM players WHERE uid = ?",
                             SQL_VALUES(SQL_TEXT(application->entry->subject)));
    standings_read_folded(database, id, folded);

    database->listener = application->listener;
    sanction_rows_make_anonymous(database, folded, application->now_s);
    audit_make_anonymous(database, id);
    database->listener = NULL;
}

static void apply_erasure(const struct application *application)
{
    struct database *database = application->database;
    const struct entry *entry = application->entry;
    const struct sql_value *uid = SQL_VALUES(SQL_TEXT(entry->subject));
    entry_kind_note(application, ACCOUNT_ERASED, "SELECT id, name FROM players WHERE uid = ?", uid);
    application->news->has_erasure = true;
    application->news->has_war = true;
    application->news->has_sanctions = true;

    share_what_remains(application);
    erase_entries(database, entry->subject);
    erasure_erase_player(database,
                         sql_integer(database, "SELECT id FROM players WHERE uid = ?", uid),
                         application->now_s);
    sql_run(database, "INSERT INTO cluster_undo SELECT ?2, * FROM cluster_ratings WHERE uid = ?1",
            SQL_VALUES(SQL_TEXT(entry->subject), SQL_INT(entry->position.index)));
    sql_run(database, "DELETE FROM cluster_ratings WHERE uid = ?", uid);
}

/* Their rounds have all been folded, so no rating depends on them any more. */
static void fold_erasure(struct database *database, const struct entry *entry)
{
    const struct sql_value *uid = SQL_VALUES(SQL_TEXT(entry->subject));
    sql_run(database, "DELETE FROM cluster_totals WHERE uid = ?", uid);
    sql_run(database,
            "UPDATE cluster_log SET kind = '', subject = '', body = '{}'"
            " WHERE subject = ? AND subject != '' AND kind != 'erasure'",
            uid);
}

void entry_table_encode(struct database *database, const struct change *change)
{
    kinds[change->kind]->encode(database, change);
}

void entry_table_apply(const struct application *application)
{
    const struct entry *entry = application->entry;
    const struct entry_kind *kind = kind_named(entry->kind);
    bool follows_erasure =
        sql_run(application->database,
                "UPDATE cluster_log SET kind = '', subject = '', body = '{}' WHERE place = ?2"
                " AND EXISTS (SELECT 1 FROM cluster_log"
                " WHERE subject = ?1 AND subject != '' AND kind = 'erasure' AND place < ?2)",
                SQL_VALUES(SQL_TEXT(entry->subject), SQL_INT(entry->position.index))) > 0;
    if (!follows_erasure && kind->apply != NULL) {
        kind->apply(application);
    }
    if (kind->is_beyond_first_release) {
        sql_run(application->database, "UPDATE cluster_row_progress SET place = ?",
                SQL_VALUES(SQL_INT(entry->position.index)));
    }
}

void entry_table_catch_up(struct database *database)
{
    struct entries missed = {0};
    sqlite3_stmt *row = sql_query(database,
                                  "SELECT id, kind, subject, body, place FROM cluster_log"
                                  " WHERE place > (SELECT place FROM cluster_row_progress)"
                                  " ORDER BY place",
                                  NULL);
    while (sql_next(database, row)) {
        if (kind_named(sql_column_text(row, 1))->is_beyond_first_release) {
            entries_append(&missed, sql_column_text(row, 0), sql_column_text(row, 1),
                           sql_column_text(row, 2), sql_column_text(row, 3))
                ->position.index = sqlite3_column_int64(row, 4);
        }
    }

    const struct change_listener *listener = database->listener;
    struct cluster_news news = {0};
    database->listener = NULL;
    for (int i = 0; i < missed.count; i++) {
        entry_table_apply(&(struct application){database, &missed.all[i], &news});
    }
    database->listener = listener;

    free(news.accounts.all);
    entries_free(&missed);
}

void entry_table_fold(struct database *database, const struct entry *entry)
{
    if (kind_named(entry->kind)->fold != NULL) {
        kind_named(entry->kind)->fold(database, entry);
    }
}

void entry_table_undo(struct database *database, const char *kind, int64_t index)
{
    if (kind_named(kind)->undo != NULL) {
        kind_named(kind)->undo(database, index);
    }
}
