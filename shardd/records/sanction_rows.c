#include "shardd/records/sanction_rows.h"

#include "base/array.h"
#include "base/text.h"
#include "shardd/records/change.h"

void sanction_rows_save(struct database *database, const struct sanction *sanction)
{
    sql_run(database, "DELETE FROM sanctions WHERE expires <= ?",
            SQL_VALUES(SQL_INT(sanction->made_s)));
    sql_run(database, "INSERT OR REPLACE INTO sanctions VALUES (?, ?, ?, ?, nullif(?, 0))",
            SQL_VALUES(SQL_TEXT(sanction_kind_name(sanction->kind)), SQL_TEXT(sanction->target),
                       SQL_TEXT(sanction->reason), SQL_INT(sanction->made_s),
                       SQL_INT(sanction->expires_s)));
    change_report(database, (struct change){CHANGE_SANCTION, .sanction = sanction});

    char keys[MAX_SANCTION_KEYS * KEY_TEXT_SIZE] = "";
    for (int i = 0; i < sanction->key_count; i++) {
        char hex[KEY_TEXT_SIZE];
        key_format(sanction->keys[i], hex);
        TEXT_APPEND(keys, "%s%s", i > 0 ? " " : "", hex);
    }
    if (sanction->key_count > 0) {
        sql_run(database, "INSERT INTO sanction_keys VALUES (?, ?, ?)",
                SQL_VALUES(SQL_TEXT(sanction_kind_name(sanction->kind)), SQL_TEXT(sanction->target),
                           SQL_TEXT(keys)));
        change_report(database, (struct change){CHANGE_SANCTION_KEYS, .sanction = sanction});
    }
}

void sanction_rows_add_keys(struct database *database, struct sanction *sanction, int64_t account)
{
    sqlite3_stmt *row =
        sql_query(database, "SELECT key FROM player_keys WHERE player = ? AND length(key) = ?",
                  SQL_VALUES(SQL_INT(account), SQL_INT(KEY_SIZE)));
    while (sql_next(database, row)) {
        sanction_add_key(sanction, sqlite3_column_blob(row, 0));
    }
}

/* Deleting an expired sanction isn't reported, since that could lift a newer one on another shard.
 */
bool sanction_rows_delete(struct database *database, const struct sanction *sanction, int64_t now_s)
{
    bool found = false;
    sqlite3_stmt *row = sql_query(
        database, "DELETE FROM sanctions WHERE kind = ? AND target = ? RETURNING expires",
        SQL_VALUES(SQL_TEXT(sanction_kind_name(sanction->kind)), SQL_TEXT(sanction->target)));
    while (sql_next(database, row)) {
        struct sanction deleted = *sanction;
        deleted.expires_s = sqlite3_column_int64(row, 0);
        if (sanction_is_in_force(&deleted, now_s)) {
            change_report(database, (struct change){CHANGE_SANCTION_GONE, .sanction = &deleted});
        }
        found = true;
    }
    return found;
}

/* A sanction on a name covers the keys that it was made with, and those that the name has now. */
#define SELECT_SANCTIONS                                                                  \
    "SELECT kind = 'mute', target, reason, made, expires, keys,"                          \
    " (SELECT id FROM players WHERE target LIKE 'name:%' AND folded = substr(target, 6))" \
    " FROM sanctions LEFT JOIN sanction_keys USING (kind, target)"

static struct sanction read_sanction(struct database *database, sqlite3_stmt *row)
{
    struct sanction sanction = {.kind = sqlite3_column_int(row, 0) ? SANCTION_MUTE : SANCTION_BAN,
                                .made_s = sqlite3_column_int64(row, 3),
                                .expires_s = sqlite3_column_int64(row, 4)};
    sanction_target_text(&sanction, sql_column_text(row, 1));
    TEXT_COPY(sanction.reason, sql_column_text(row, 2));

    sanction_add_keys_from_text(&sanction, sql_column_text(row, 5));
    sanction_rows_add_keys(database, &sanction, sqlite3_column_int64(row, 6));
    return sanction;
}

void sanction_rows_load(struct database *database, struct sanctions *sanctions)
{
    sqlite3_stmt *row =
        sql_query(database, SELECT_SANCTIONS " WHERE target != '' ORDER BY made", NULL);
    while (sql_next(database, row)) {
        struct sanction sanction = read_sanction(database, row);
        *ARRAY_APPEND(sanctions) = sanction;
    }
}

/* Those on a name go to another or, for NULL, to the hash that stands for an erased player. */
static void retarget(struct database *database, const char *folded, const char *new_folded,
                     const char *times_or_null, int64_t now_s)
{
    struct sanctions found = {0};
    sqlite3_stmt *row =
        sql_query(database,
                  SELECT_SANCTIONS " WHERE kind IN ('ban', 'mute') AND target = 'name:' || ?1"
                                   " AND (?2 IS NULL OR made IN (SELECT value FROM json_each(?2)))",
                  SQL_VALUES(SQL_TEXT(folded), SQL_TEXT(times_or_null)));
    while (sql_next(database, row)) {
        struct sanction sanction = read_sanction(database, row);
        *ARRAY_APPEND(&found) = sanction;
    }

    for (int i = 0; i < found.count; i++) {
        struct sanction *sanction = &found.all[i];
        sanction_rows_delete(database, sanction, now_s);
        if (new_folded != NULL) {
            sanction_target_name(sanction, new_folded);
        } else {
            sanction_make_anonymous(sanction, folded);
        }
        if (sanction_is_in_force(sanction, now_s)) {
            sanction_rows_save(database, sanction);
        }
    }
    free(found.all);
}

void sanction_rows_make_anonymous(struct database *database, const char *folded, int64_t now_s)
{
    retarget(database, folded, NULL, NULL, now_s);
}

void sanction_rows_rename(struct database *database, const char *folded, const char *new_folded,
                          int64_t now_s)
{
    retarget(database, folded, new_folded, NULL, now_s);
}

void sanction_rows_rename_some(struct database *database, const char *folded,
                               const char *new_folded, const char *times, int64_t now_s)
{
    retarget(database, folded, new_folded, times, now_s);
}

bool sanction_rows_outlast(struct database *database, const struct sanction *sanction)
{
    return sql_integer(database,
                       "SELECT 1 FROM sanctions WHERE kind = ? AND target = ?"
                       " AND (expires IS NULL OR expires > ?)",
                       SQL_VALUES(SQL_TEXT(sanction_kind_name(sanction->kind)),
                                  SQL_TEXT(sanction->target), SQL_INT(sanction->expires_s))) != 0;
}
