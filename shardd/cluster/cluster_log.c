#include "shardd/cluster/cluster_log.h"

#include "base/json.h"
#include "base/text.h"
#include "proto/transport/key.h"
#include "shardd/records/lookalikes.h"

#include <sodium.h>
#include <string.h>

enum {
    BATCH_ENTRIES = 500
};

/* Generated from outbox.sql. */
extern const char outbox_triggers[];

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

bool ledger_join(struct database *database, struct error *error)
{
    sqlite3_create_function(database->handle, "from_hex", 1, SQLITE_UTF8, NULL, from_hex, NULL,
                            NULL);
    return sql_script(database, outbox_triggers) ||
           FAIL(error, "can't prepare the database for the cluster: %s", database->error.text);
}

struct position ledger_position(struct database *database)
{
    struct position position = {0};
    for (sqlite3_stmt *row = sql_query(
             database, "SELECT place, chain FROM cluster_log ORDER BY place DESC LIMIT 1", NULL);
         sql_next(database, row);) {
        position.place = sqlite3_column_int64(row, 0);
        TEXT_COPY(position.chain, sql_column_text(row, 1));
    }
    return position;
}

/* The row begins with its id, kind, subject and body. */
static json_t *entry_of(sqlite3_stmt *row)
{
    return json_pack("{ss ss ss ss}", "id", sql_column_text(row, 0), "kind",
                     sql_column_text(row, 1), "subject", sql_column_text(row, 2), "body",
                     sql_column_text(row, 3));
}

json_t *ledger_read_outbox(struct database *database, int64_t *sequence)
{
    json_t *entries = json_array();
    sqlite3_stmt *row = sql_query(database,
                                  "SELECT id, kind, subject, body, sequence FROM cluster_outbox "
                                  "WHERE sequence > ? ORDER BY sequence LIMIT ?",
                                  SQL_VALUES(SQL_INT(*sequence), SQL_INT(MAX_SENT_ENTRIES)));
    while (sql_next(database, row)) {
        json_array_append_new(entries, entry_of(row));
        *sequence = sqlite3_column_int64(row, 4);
    }
    return entries;
}

json_t *ledger_read_batch(struct database *database, int64_t place)
{
    static const char query[] = "SELECT id, kind, subject, body, place, chain,"
                                " (SELECT chain FROM cluster_log WHERE place = own.place - 1)"
                                " FROM cluster_log own WHERE place > ? ORDER BY place LIMIT ?";
    json_t *entries = json_array();
    for (sqlite3_stmt *row =
             sql_query(database, query, SQL_VALUES(SQL_INT(place), SQL_INT(BATCH_ENTRIES)));
         sql_next(database, row);) {
        json_t *entry = entry_of(row);
        json_object_update_new(
            entry, json_pack("{sI ss ss}", "place", (json_int_t)sqlite3_column_int64(row, 4),
                             "chain", sql_column_text(row, 5), "before", sql_column_text(row, 6)));
        json_array_append_new(entries, entry);
    }
    return entries;
}

/* An entry that was sent again, because an answer was lost, takes a second place and does nothing.
 */
static void append(struct database *database, const json_t *entry, struct ledger_news *news)
{
    const char *id = json_get_text(entry, "id");
    bool is_new = sql_integer(database, "SELECT 1 FROM cluster_log WHERE id = ? LIMIT 1",
                              SQL_VALUES(SQL_TEXT(id))) == 0;

    sql_run(database, "INSERT INTO cluster_log VALUES (?, ?, ?, ?, ?, ?)",
            SQL_VALUES(SQL_INT(json_get_number(entry, "place")),
                       SQL_TEXT(json_get_text(entry, "chain")), SQL_TEXT(id),
                       SQL_TEXT(is_new ? json_get_text(entry, "kind") : ""),
                       SQL_TEXT(is_new ? json_get_text(entry, "subject") : ""),
                       SQL_TEXT(is_new ? json_get_text(entry, "body") : "{}")));
    if (is_new) {
        entry_apply(database, entry, news);
    }
    sql_run(database, "DELETE FROM cluster_outbox WHERE id = ?", SQL_VALUES(SQL_TEXT(id)));
}

bool ledger_append(struct database *database, const json_t *entries, struct ledger_news *news)
{
    struct position last = ledger_position(database);
    bool follows = true;

    sql_run(database, "INSERT INTO applying VALUES (1)", NULL);
    for (size_t i = 0; follows && i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        follows = json_get_number(entry, "place") == last.place + 1 &&
                  strcmp(json_get_text(entry, "before"), last.chain) == 0;
        if (follows) {
            append(database, entry, news);
            last.place++;
            TEXT_COPY(last.chain, json_get_text(entry, "chain"));
        }
    }
    sql_run(database, "DELETE FROM applying", NULL);
    lookalikes_catch_up(database);
    sql_run(database, "DELETE FROM cluster_undo WHERE place <= ?",
            SQL_VALUES(SQL_INT(last.place - UNDO_DEPTH)));
    return follows;
}

void ledger_take_back(struct database *database)
{
    const struct sql_value *place = SQL_VALUES(SQL_INT(ledger_position(database).place));
    sql_run(database,
            "INSERT OR REPLACE INTO cluster_ratings SELECT uid, mu, sigma FROM cluster_undo WHERE "
            "place = ?",
            place);
    sql_run(database,
            "UPDATE players SET mu = was.mu, sigma = was.sigma FROM cluster_undo was WHERE was.uid "
            "= players.uid AND place = ?",
            place);
    sql_run(database,
            "DELETE FROM cluster_ratings WHERE uid = (SELECT subject FROM cluster_log WHERE place "
            "= ? AND kind = 'name')",
            place);
    sql_run(database, "DELETE FROM cluster_undo WHERE place = ?", place);

    /* In front of the rest, so that those taken back keep their order. */
    sql_run(database,
            "INSERT OR IGNORE INTO cluster_outbox SELECT (SELECT min(0, coalesce(min(sequence), "
            "0)) - 1 FROM cluster_outbox), id, kind, subject, body FROM cluster_log WHERE place = "
            "? AND kind != ''",
            place);
    sql_run(database, "DELETE FROM cluster_log WHERE place = ?", place);
}
