#include "shardd/cluster/log/shared_tables.h"

#include <string.h>

#include "base/macros.h"

#define PREFIX "row:"
#define BLANK_ENTRIES " UPDATE cluster_log SET kind = '', subject = '', body = '{}' WHERE"

/* A table comes after those that it refers to. */
static const struct shared_table tables[] = {
    {"relations", 3, {"@player", "@other", "kind", "made"}, true, .concerns_players = true},
    {"player_marks", 2, {"@player", "mark"}, true, .concerns_players = true},
    {"player_addresses", 2, {"@player", "hash", "seen"}},
    {"reserved_names", 2, {"folded", "skeleton", "name"}, .shares_removal = true},
    {"invitations", 1, {"name", "code", "expires"}, .shares_removal = true},
    {"audit", 1, {"uid", "time", "actor", "command", "arguments", "@moderator", "@about"}},
    {"reports", 1, {"uid", "made", "@reporter", "@target", "reason", "match", "shard"}},
    {"report_lines",
     2,
     {"report", "place", "time", "@sender", "channel", "text"},
     .needs_report = "report"},
    {"report_outcomes",
     1,
     {"report", "@reporter", "resolved", "note", "told"},
     .concerns_players = true,
     .needs_report = "report"},
    {"war_allegiances", 1, {"@player", "season", "side", "fought"}},
    {"visits",
     3,
     {"@player", "started", "tag", "way", "seen", "is_over", "online_at_start", "online_when_seen"},
     .is_history = true},
    {"cluster_marks", 1, {"shard", "needs", "will_need", "is_own", "made"}},
};

const struct shared_table *shared_tables_find(const char *subject)
{
    for (int i = 0; i < COUNT_OF(tables) && strncmp(subject, PREFIX, strlen(PREFIX)) == 0; i++) {
        const char *name = subject + strlen(PREFIX);
        size_t length = strlen(tables[i].name);
        if (strncmp(name, tables[i].name, length) == 0 && name[length] == ':') {
            return &tables[i];
        }
    }
    return NULL;
}

static int count_columns(const struct shared_table *table)
{
    int count = 0;
    while (count < MAX_SHARED_COLUMNS && table->columns[count] != NULL) {
        count++;
    }
    return count;
}

static bool is_player(const struct shared_table *table, int column)
{
    return table->columns[column][0] == '@';
}

static const char *column_name(const struct shared_table *table, int column)
{
    return table->columns[column] + (is_player(table, column) ? 1 : 0);
}

static void run(struct database *database, sqlite3_str *script)
{
    char *text = sqlite3_str_finish(script);
    sql_script(database, text);
    sqlite3_free(text);
}

/* The first so many columns of `row`, which is "new" or "old", as a JSON object. */
static void append_object(sqlite3_str *sql, const struct shared_table *table, const char *row,
                          int count)
{
    sqlite3_str_appendall(sql, "json_object(");
    for (int i = 0; i < count; i++) {
        const char *name = column_name(table, i);
        sqlite3_str_appendf(sql, "%s%Q, ", i > 0 ? ", " : "", name);
        sqlite3_str_appendf(
            sql, is_player(table, i) ? "(SELECT uid FROM players WHERE id = %s.%s)" : "%s.%s", row,
            name);
    }
    sqlite3_str_appendall(sql, ")");
}

static void append_subject(sqlite3_str *sql, const struct shared_table *table, const char *row)
{
    sqlite3_str_appendf(sql, "'" PREFIX "%s:' || ", table->name);
    append_object(sql, table, row, table->key_count);
}

static void append_unsend(sqlite3_str *sql, const struct shared_table *table, const char *row)
{
    sqlite3_str_appendall(sql, " DELETE FROM cluster_outbox WHERE kind = 'row' AND subject != ''"
                               " AND subject = ");
    append_subject(sql, table, row);
    sqlite3_str_appendall(sql, ";");
}

static void append_blank(sqlite3_str *sql, const struct shared_table *table)
{
    sqlite3_str_appendall(sql, BLANK_ENTRIES " kind = 'row' AND subject != '' AND subject = ");
    append_subject(sql, table, "old");
    sqlite3_str_appendall(sql, ";");
}

static void append_send(sqlite3_str *sql, const struct shared_table *table, const char *kind,
                        const char *row, int column_count)
{
    sqlite3_str_appendf(sql, " INSERT INTO cluster_outbox (kind, subject, body) SELECT %Q, ", kind);
    append_subject(sql, table, row);
    sqlite3_str_appendall(sql, ", ");
    append_object(sql, table, row, column_count);
    sqlite3_str_appendall(sql, " WHERE is_sharing();");
}

static void append_write_trigger(sqlite3_str *sql, const struct shared_table *table,
                                 const char *event)
{
    sqlite3_str_appendf(sql,
                        "CREATE TEMP TRIGGER IF NOT EXISTS %s_%s AFTER %s ON %s"
                        " WHEN is_sharing() BEGIN",
                        table->name, event, event, table->name);

    /* What a row said before goes now, and not when this comes back: Redis may be off for good. */
    if (strcmp(event, "UPDATE") == 0) {
        append_blank(sql, table);
    }
    append_unsend(sql, table, "new");
    append_send(sql, table, "row", "new", count_columns(table));
    sqlite3_str_appendall(sql, " END;");
}

static void append_delete_trigger(sqlite3_str *sql, const struct shared_table *table)
{
    sqlite3_str_appendf(sql, "CREATE TEMP TRIGGER IF NOT EXISTS %s_DELETE AFTER DELETE ON %s BEGIN",
                        table->name, table->name);
    append_blank(sql, table);
    append_unsend(sql, table, "old");
    if (table->shares_removal) {
        append_send(sql, table, "row gone", "old", table->key_count);
    }
    sqlite3_str_appendall(sql, " END;");
}

/* Even the removal of a row says whom they knew, and their erasure removes it everywhere anyway.
 * A table's subjects lie between its name with ':' and with ';'. */
static void append_forget_removals(sqlite3_str *sql, const struct shared_table *table)
{
    static const char *const statements[] = {BLANK_ENTRIES, " DELETE FROM cluster_outbox WHERE"};
    for (int i = 0; i < COUNT_OF(statements); i++) {
        sqlite3_str_appendf(sql,
                            "%s subject != '' AND subject BETWEEN '" PREFIX "%s:' AND '" PREFIX
                            "%s;' AND instr(subject, old.uid);",
                            statements[i], table->name, table->name);
    }
}

/* A cascade would come when the player's uid can no longer be looked up. */
static void append_erasure_trigger(sqlite3_str *sql)
{
    sqlite3_str_appendall(
        sql, "CREATE TEMP TRIGGER IF NOT EXISTS players_DELETE BEFORE DELETE ON players BEGIN");
    for (const struct shared_table *table = tables; table < tables + COUNT_OF(tables); table++) {
        for (int i = 0; i < table->key_count; i++) {
            if (is_player(table, i)) {
                sqlite3_str_appendf(sql, " DELETE FROM %s WHERE %s = old.id;", table->name,
                                    column_name(table, i));
            }
        }
        if (table->shares_removal && is_player(table, 0)) {
            append_forget_removals(sql, table);
        }
    }
    sqlite3_str_appendall(sql, " END;");
}

/* There is no listener while the log is being applied. */
static void is_sharing(sqlite3_context *context, int count, sqlite3_value **values)
{
    (void)count;
    (void)values;
    const struct database *database = sqlite3_user_data(context);
    sqlite3_result_int(context, database->listener != NULL);
}

void shared_tables_watch(struct database *database)
{
    sqlite3_create_function(database->handle, "is_sharing", 0, SQLITE_UTF8 | SQLITE_INNOCUOUS,
                            database, is_sharing, NULL, NULL);

    sqlite3_str *sql = sqlite3_str_new(database->handle);
    for (int i = 0; i < COUNT_OF(tables); i++) {
        append_write_trigger(sql, &tables[i], "INSERT");
        append_write_trigger(sql, &tables[i], "UPDATE");
        append_delete_trigger(sql, &tables[i]);
    }
    append_erasure_trigger(sql);
    run(database, sql);
}

void shared_tables_share_all(struct database *database)
{
    sqlite3_str *sql = sqlite3_str_new(database->handle);
    for (int i = 0; i < COUNT_OF(tables); i++) {
        const char *column = column_name(&tables[i], count_columns(&tables[i]) - 1);
        if (!tables[i].is_history) {
            sqlite3_str_appendf(sql, "UPDATE %s SET %s = %s;", tables[i].name, column, column);
        }
    }
    run(database, sql);
}

static void append_value(sqlite3_str *sql, const struct shared_table *table, int column,
                         const char *body)
{
    sqlite3_str_appendf(sql,
                        is_player(table, column) ? "(SELECT id FROM players WHERE uid = %Q ->> %Q)"
                                                 : "(%Q ->> %Q)",
                        body, column_name(table, column));
}

static void append_conditions(sqlite3_str *sql, const struct shared_table *table, const char *body)
{
    sqlite3_str_appendall(sql, " WHERE true");
    for (int i = 0; i < count_columns(table); i++) {
        if (is_player(table, i)) {
            sqlite3_str_appendf(sql, " AND (%Q ->> %Q IS NULL OR ", body, column_name(table, i));
            append_value(sql, table, i, body);
            sqlite3_str_appendall(sql, " IS NOT NULL)");
        }
    }
    if (table->needs_report != NULL) {
        sqlite3_str_appendf(sql, " AND %Q ->> %Q IN (SELECT uid FROM reports)", body,
                            table->needs_report);
    }
}

bool shared_table_write(struct database *database, const struct shared_table *table,
                        const char *body)
{
    int count = count_columns(table);
    sqlite3_str *sql = sqlite3_str_new(database->handle);
    sqlite3_str_appendf(sql, "INSERT INTO %s", table->name);
    for (int i = 0; i < count; i++) {
        sqlite3_str_appendf(sql, "%s%s", i > 0 ? ", " : " (", column_name(table, i));
    }
    for (int i = 0; i < count; i++) {
        sqlite3_str_appendall(sql, i > 0 ? ", " : ") SELECT ");
        append_value(sql, table, i, body);
    }
    append_conditions(sql, table, body);
    for (int i = 0; i < count; i++) {
        sqlite3_str_appendf(sql, "%s%s = excluded.%s", i > 0 ? ", " : " ON CONFLICT DO UPDATE SET ",
                            column_name(table, i), column_name(table, i));
    }

    run(database, sql);
    return sqlite3_changes(database->handle) > 0;
}

static bool has_players(struct database *database, const struct shared_table *table,
                        const char *body)
{
    for (int i = 0; i < table->key_count; i++) {
        if (is_player(table, i) &&
            sql_integer(database, "SELECT 1 FROM players WHERE uid = ? ->> ?",
                        SQL_VALUES(SQL_TEXT(body), SQL_TEXT(column_name(table, i)))) == 0) {
            return false;
        }
    }
    return true;
}

bool shared_table_delete(struct database *database, const struct shared_table *table,
                         const char *body)
{
    if (!has_players(database, table, body)) {
        return false;
    }

    sqlite3_str *sql = sqlite3_str_new(database->handle);
    sqlite3_str_appendf(sql, "DELETE FROM %s", table->name);
    for (int i = 0; i < table->key_count; i++) {
        sqlite3_str_appendf(sql, " %s %s = ", i > 0 ? "AND" : "WHERE", column_name(table, i));
        append_value(sql, table, i, body);
    }
    run(database, sql);
    return true;
}
