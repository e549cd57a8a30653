#include "shardd/cluster/log/cluster_log.h"

#include <sodium.h>
#include <string.h>

#include "base/macros.h"
#include "base/text.h"
#include "shardd/cluster/log/entry_table.h"
#include "shardd/cluster/log/folded_totals.h"
#include "shardd/cluster/log/outbox.h"
#include "shardd/cluster/log/shared_tables.h"
#include "shardd/records/names/lookalikes.h"
#include "shardd/records/sanction_rows.h"

enum {
    BATCH_ENTRIES = 500,
    FOLDED_AT_ONCE = 200,
};

/* SQLite has its own only from 3.41. */
static void from_hex(sqlite3_context *context, int count, sqlite3_value **values)
{
    (void)count;
    uint8_t bytes[KEY_SIZE];
    size_t size = 0;
    const char *hex = (const char *)sqlite3_value_text(values[0]);
    if (hex != NULL) {
        sodium_hex2bin(bytes, sizeof bytes, hex, strlen(hex), NULL, &size, NULL);
    }
    sqlite3_result_blob(context, bytes, (int)size,
                        SQLITE_TRANSIENT); /* NOLINT(performance-no-int-to-ptr) */
}

bool cluster_log_is_kept(struct database *database)
{
    return sql_integer(database, "SELECT 1 FROM players WHERE uid IS NOT NULL LIMIT 1", NULL) !=
               0 ||
           cluster_log_position(database).index > 0 || outbox_count(database) > 0;
}

static void share_sanctions(struct database *database)
{
    struct sanctions sanctions = {0};
    sanction_rows_load(database, &sanctions);
    for (int i = 0; i < sanctions.count; i++) {
        change_report(database, (struct change){CHANGE_SANCTION, .sanction = &sanctions.all[i]});
        change_report(database,
                      (struct change){CHANGE_SANCTION_KEYS, .sanction = &sanctions.all[i]});
    }
    free(sanctions.all);
}

static void share_war(struct database *database)
{
    for (int64_t id = 0; (id = sql_integer(database, "SELECT min(id) FROM war_moves WHERE id > ?",
                                           SQL_VALUES(SQL_INT(id)))) != 0;) {
        change_report(database, (struct change){CHANGE_WAR_MOVE, .move = id});
    }
}

static void share_player(struct database *database, int64_t id)
{
    const struct sql_value *values = SQL_VALUES(SQL_INT(id));
    change_report(database, (struct change){CHANGE_NAME, id});
    sqlite3_stmt *row = sql_query(database, "SELECT key FROM player_keys WHERE player = ?", values);
    while (sql_next(database, row)) {
        if (sqlite3_column_bytes(row, 0) == KEY_SIZE) {
            change_report(database,
                          (struct change){CHANGE_KEY, id, .key = sqlite3_column_blob(row, 0)});
        }
    }

    change_report(database, (struct change){CHANGE_CODE, id});
    if (sql_integer(database, "SELECT admin FROM players WHERE id = ?", values) != 0) {
        change_report(database, (struct change){CHANGE_ADMIN, id});
    }
    if (sql_integer(database,
                    "SELECT options != '' OR last_seen != first_seen FROM players WHERE id = ?",
                    values) != 0) {
        change_report(database, (struct change){CHANGE_CHOICES, id});
    }
}

bool cluster_log_start(struct database *database, bool rates_rounds, struct error *error)
{
    static const struct change_listener in_cluster = {entry_table_encode, .rates_rounds = true};
    static const struct change_listener apart = {entry_table_encode};
    database->listener = rates_rounds ? &in_cluster : &apart;
    sqlite3_create_function(database->handle, "from_hex", 1, SQLITE_UTF8, NULL, from_hex, NULL,
                            NULL);

    sql_script(database, "PRAGMA temp_store = MEMORY; BEGIN IMMEDIATE");
    bool was_alone = cluster_log_position(database).index == 0 && outbox_count(database) == 0;
    if (was_alone) {
        share_sanctions(database);
    }
    for (int64_t id = 0; (id = sql_integer(database,
                                           "SELECT id FROM players WHERE id > ? AND uid IS NULL"
                                           " ORDER BY id LIMIT 1",
                                           SQL_VALUES(SQL_INT(id)))) != 0;) {
        share_player(database, id);
    }

    shared_tables_watch(database);
    entry_table_catch_up(database);
    if (was_alone) {
        shared_tables_share_all(database);
        share_war(database);
    }
    return sql_script(database, "COMMIT") ||
           FAIL(error, "can't prepare the database for the cluster: %s", database->error.text);
}

struct log_position cluster_log_position(struct database *database)
{
    struct log_position position = {0};
    sqlite3_stmt *row = sql_query(
        database, "SELECT place, chain FROM cluster_log ORDER BY place DESC LIMIT 1", NULL);
    while (sql_next(database, row)) {
        position.index = sqlite3_column_int64(row, 0);
        TEXT_COPY(position.chain, sql_column_text(row, 1));
    }
    return position;
}

struct log_extent cluster_log_extent(struct database *database)
{
    struct log_extent extent = {0};
    sqlite3_stmt *row = sql_query(database,
                                  "SELECT horizon, floor, (SELECT chain FROM cluster_log"
                                  " WHERE place = 1) FROM cluster_compaction",
                                  NULL);
    while (sql_next(database, row)) {
        extent.horizon = sqlite3_column_int64(row, 0);
        extent.floor = sqlite3_column_int64(row, 1);
        TEXT_COPY(extent.origin, sql_column_text(row, 2));
    }
    return extent;
}

static int64_t last_folded(struct database *database)
{
    return sql_integer(database, "SELECT folded FROM cluster_compaction", NULL);
}

static void note_folded(struct database *database, int64_t index)
{
    sql_run(database, "UPDATE cluster_compaction SET folded = ?1, horizon = max(horizon, ?1)",
            SQL_VALUES(SQL_INT(index)));
}

static void read_range(struct database *database, int64_t after, int64_t last,
                       struct entries *entries)
{
    sqlite3_stmt *row =
        sql_query(database,
                  "SELECT id, kind, subject, body, place, chain,"
                  " (SELECT chain FROM cluster_log WHERE place = own.place - 1)"
                  " FROM cluster_log own WHERE place > ? AND place <= ?"
                  " ORDER BY place LIMIT ?",
                  SQL_VALUES(SQL_INT(after), SQL_INT(last), SQL_INT(BATCH_ENTRIES)));
    while (sql_next(database, row)) {
        int64_t index = sqlite3_column_int64(row, 4);
        char *totals = folded_totals_pack(database, index);
        struct entry *entry = entries_append(
            entries, sql_column_text(row, 0),
            totals != NULL ? totals_entry.name : sql_column_text(row, 1), sql_column_text(row, 2),
            totals != NULL ? totals : sql_column_text(row, 3));
        entry->position.index = index;
        TEXT_COPY(entry->position.chain, sql_column_text(row, 5));
        TEXT_COPY(entry->chain_before, sql_column_text(row, 6));
        free(totals);
    }
}

void cluster_log_read(struct database *database, int64_t after, struct entries *entries)
{
    int64_t folded = last_folded(database);
    if (after >= folded) {
        read_range(database, after, INT64_MAX, entries);
        return;
    }

    struct log_extent extent = cluster_log_extent(database);
    read_range(database, after, folded, entries);
    for (int i = 0; i < entries->count; i++) {
        entries->all[i].horizon = extent.horizon;
        entries->all[i].floor = extent.floor;
    }
}

bool cluster_log_fold(struct database *database, int64_t last_index)
{
    int64_t folded = last_folded(database);
    int64_t last = MIN(last_index, folded + FOLDED_AT_ONCE);
    if (last <= folded) {
        return false;
    }

    struct entries entries = {0};
    read_range(database, folded, last, &entries);
    for (int i = 0; i < entries.count; i++) {
        entry_table_fold(database, &entries.all[i]);
    }
    entries_free(&entries);
    note_folded(database, last);
    return true;
}

/* An entry that was sent again, because an answer was lost, has a second index and does nothing. */
static void append(const struct application *application)
{
    struct database *database = application->database;
    const struct entry *entry = application->entry;
    bool is_new = sql_integer(database, "SELECT 1 FROM cluster_log WHERE id = ? LIMIT 1",
                              SQL_VALUES(SQL_TEXT(entry->id))) == 0;

    sql_run(database, "INSERT INTO cluster_log VALUES (?, ?, ?, ?, ?, ?)",
            SQL_VALUES(SQL_INT(entry->position.index), SQL_TEXT(entry->position.chain),
                       SQL_TEXT(entry->id), SQL_TEXT(is_new ? entry->kind : ""),
                       SQL_TEXT(is_new ? entry->subject : ""),
                       SQL_TEXT(is_new ? entry->body : "{}")));
    if (is_new) {
        entry_table_apply(application);
    }
    outbox_remove(database, entry->id);
}

/* A round in the outbox has counted here already, so totals that include it must not add it. */
static void fold_own_round(struct database *database, const struct entry *entry)
{
    struct entries own = {0};
    sqlite3_stmt *row =
        sql_query(database, "SELECT kind, body FROM cluster_outbox WHERE id = ? AND kind = 'round'",
                  SQL_VALUES(SQL_TEXT(entry->id)));
    while (sql_next(database, row)) {
        entries_append(&own, entry->id, sql_column_text(row, 0), "", sql_column_text(row, 1))
            ->position = entry->position;
    }
    if (own.count > 0) {
        entry_table_fold(database, &own.all[0]);
    }
    entries_free(&own);
}

static void append_folded(const struct application *application)
{
    struct database *database = application->database;
    const struct entry *entry = application->entry;
    fold_own_round(database, entry);
    append(application);
    entry_table_fold(database, entry);
    note_folded(database, entry->position.index);
    if (entry->position.index <= entry->floor) {
        sql_run(database, "UPDATE cluster_compaction SET floor = ?",
                SQL_VALUES(SQL_INT(entry->position.index)));
    }
}

/* Below a floor there are gaps, across which no chain can be checked. */
static bool follows(const struct entry *entry, const struct log_position *last)
{
    if (entry->position.index <= entry->floor) {
        return entry->position.index > last->index;
    }
    return entry->position.index == last->index + 1 &&
           strcmp(entry->chain_before, last->chain) == 0;
}

static bool is_usable(struct database *database, const struct entry *first, int64_t last_index)
{
    int64_t horizon = cluster_log_extent(database).horizon;
    if (last_index < horizon) {
        return first->horizon >= horizon;
    }
    return last_index == 0 || last_index >= first->floor;
}

enum append_result cluster_log_append(struct database *database, const struct entries *entries,
                                      int64_t now_s, struct cluster_news *news)
{
    struct log_position last = cluster_log_position(database);
    const struct entry *first = entries->all;
    if (entries->count > 0 && !is_usable(database, first, last.index)) {
        return APPEND_UNUSABLE;
    }

    /* Totals are measured against this shard's own, which must first take in every round here. */
    if (entries->count > 0 && first->horizon > 0 && follows(first, &last)) {
        if (cluster_log_fold(database, last.index) && last_folded(database) < last.index) {
            return APPEND_DONE;
        }
        sql_run(database, "UPDATE cluster_compaction SET horizon = ?",
                SQL_VALUES(SQL_INT(first->horizon)));
    }

    /* What comes from the log must not go into the outbox again. */
    const struct change_listener *listener = database->listener;
    database->listener = NULL;

    int count = 0;
    for (; count < entries->count && follows(&entries->all[count], &last); count++) {
        const struct entry *entry = &entries->all[count];
        struct application application = {database, entry, news, now_s, listener};
        if (entry->horizon > 0) {
            append_folded(&application);
        } else {
            append(&application);
        }
        last = entry->position;
    }

    database->listener = listener;
    lookalikes_catch_up(database);
    sql_run(database, "DELETE FROM cluster_undo WHERE place <= ?",
            SQL_VALUES(SQL_INT(last.index - UNDO_DEPTH)));
    return count == entries->count ? APPEND_DONE : APPEND_DIVERGES;
}

bool cluster_log_take_back(struct database *database)
{
    int64_t index = cluster_log_position(database).index;
    if (index > 0 && index <= last_folded(database)) {
        return false;
    }

    struct entries last = {0};
    read_range(database, index - 1, index, &last);
    if (last.count > 0) {
        entry_table_undo(database, last.all[0].kind, index);
    }
    entries_free(&last);

    outbox_take_back(database, index);
    sql_run(database, "DELETE FROM cluster_log WHERE place = ?", SQL_VALUES(SQL_INT(index)));
    return true;
}
