/* What each kind of entry in the cluster's log does to a database. outbox.sql makes them. */
#include "base/json.h"
#include "base/macros.h"
#include "shardd/cluster/cluster_log.h"
#include "shardd/records/erasure.h"
#include "shardd/records/lookalikes.h"

#include <string.h>

#define RIVALS "uid != ?1 AND (folded = ?2 ->> 'folded' OR skeleton = ?2 ->> 'skeleton')"
#define RETURNING_RENAMED " RETURNING 'name' AS kind, id AS account, name"
#define PLAYER "(SELECT id FROM players WHERE uid = ?1)"

/* Each statement gets the subject and the body. A kind from a later version does nothing. */
static const struct change {
    const char *kind;
    const char *statement;
    bool concerns_rights;
} changes[] = {
    {"choices", "UPDATE players SET last_seen = ?2 ->> 'seen', options = ?2 ->> 'options', faction "
                "= ?2 ->> 'faction', last_preset = ?2 ->> 'preset' WHERE uid = ?1"},
    {"admin", "UPDATE players SET admin = ?2 ->> 'admin' WHERE uid = ?1", true},
    {"key", "INSERT OR IGNORE INTO player_keys SELECT id, ?2 ->> 'kind', from_hex(?2 ->> 'key'), "
            "?2 ->> 'added' FROM players WHERE uid = ?1"},
    {"key gone",
     "DELETE FROM player_keys WHERE player = " PLAYER " AND key = from_hex(?2 ->> 'key')", true},
    {"code", "INSERT OR REPLACE INTO player_codes SELECT id, from_hex(?2 ->> 'hash'), ?2 ->> "
             "'expires' FROM players WHERE uid = ?1"},
    {"code gone", "DELETE FROM player_codes WHERE player = " PLAYER " AND ?2 NOT NULL"},
    {"sanction", "INSERT OR REPLACE INTO sanctions VALUES (?2 ->> 'kind', ?1, ?2 ->> 'reason', ?2 "
                 "->> 'made', ?2 ->> 'expires')"},
    {"sanction keys",
     "INSERT OR REPLACE INTO sanction_keys SELECT kind, target, ?2 ->> 'keys' FROM "
     "sanctions WHERE target = ?1 AND kind = ?2 ->> 'kind'"},
    {"sanction gone", "DELETE FROM sanctions WHERE target = ?1 AND kind = ?2 ->> 'kind'"},
};

/* The statement returns the id and new name of each player whom it renames. */
static void rename_players(struct database *database, const char *statement,
                           const struct sql_value *values, struct ledger_news *news)
{
    json_t *rows = sql_json(database, statement, values);
    size_t index;
    json_t *row;
    json_array_foreach (rows, index, row) {
        lookalikes_enter(database, json_get_number(row, "account"), json_get_text(row, "name"));
    }
    json_array_extend(news->accounts, rows);
    json_decref(rows);
}

/* Of two claims the one with the earlier place keeps the name. The other keeps all else, under the
 * name and a tail that its uid gives. */
static void apply_name(struct database *database, int64_t place, const char *uid, const char *body,
                       struct ledger_news *news)
{
    const struct sql_value *claim = SQL_VALUES(SQL_TEXT(uid), SQL_TEXT(body));
    rename_players(database,
                   "UPDATE players SET name = substr(name, 1, 13) || '-' || substr(uid, 1, 6),"
                   " folded = substr(folded, 1, 13) || '-' || substr(uid, 1, 6), skeleton = uid"
                   " WHERE " RIVALS
                   " AND uid NOT IN (SELECT uid FROM cluster_ratings)" RETURNING_RENAMED,
                   claim, news);

    /* The log keeps the outcome, which must outlast the winner's erasure. */
    sql_run(database,
            "UPDATE cluster_log SET body = json_set(body, '$.skeleton', ?1,"
            " '$.name', substr(?2 ->> 'name', 1, 13) || '-' || substr(?1, 1, 6),"
            " '$.folded', substr(?2 ->> 'folded', 1, 13) || '-' || substr(?1, 1, 6))"
            " WHERE place = ?3 AND EXISTS (SELECT 1 FROM players WHERE " RIVALS ")",
            SQL_VALUES(SQL_TEXT(uid), SQL_TEXT(body), SQL_INT(place)));

    const struct sql_value *at = SQL_VALUES(SQL_TEXT(uid), SQL_INT(place));
    sql_run(
        database,
        "INSERT INTO players (uid, name, folded, skeleton, first_seen, last_seen, wins, frags,"
        " deaths, rounds, matches, seconds_played)"
        " SELECT ?1, body ->> 'name', body ->> 'folded', body ->> 'skeleton',"
        " body ->> 'first_seen', body ->> 'first_seen', body ->> 'wins', body ->> 'frags',"
        " body ->> 'deaths', body ->> 'rounds', body ->> 'matches', body ->> 'seconds'"
        " FROM cluster_log WHERE place = ?2 AND " PLAYER " IS NULL AND NOT EXISTS"
        " (SELECT 1 FROM cluster_outbox WHERE subject = ?1 AND subject != '' AND kind = 'erasure')",
        at);
    rename_players(
        database,
        "UPDATE players SET name = body ->> 'name', folded = body ->> 'folded',"
        " skeleton = body ->> 'skeleton' FROM (SELECT body FROM cluster_log WHERE place = ?2)"
        " WHERE uid = ?1 AND name != body ->> 'name'" RETURNING_RENAMED,
        at, news);
    sql_run(database, "UPDATE players SET mu = ?2 ->> 'mu', sigma = ?2 ->> 'sigma' WHERE uid = ?1",
            claim);
    sql_run(database,
            "INSERT OR REPLACE INTO cluster_ratings VALUES (?1, ?2 ->> 'mu', ?2 ->> 'sigma')",
            claim);
}

static void note_account(struct database *database, const char *kind, const char *uid,
                         struct ledger_news *news)
{
    json_t *rows =
        sql_json(database, "SELECT ?2 AS kind, id AS account, admin FROM players WHERE uid = ?1",
                 SQL_VALUES(SQL_TEXT(uid), SQL_TEXT(kind)));
    json_array_extend(news->accounts, rows);
    json_decref(rows);
}

/* The rounds stay in the log under the bare uid, because other players' ratings follow from them.
 * The erasure stays too, as a tombstone. */
static void apply_erasure(struct database *database, int64_t place, const char *uid,
                          struct ledger_news *news)
{
    const struct sql_value *values = SQL_VALUES(SQL_TEXT(uid));
    note_account(database, "erasure", uid, news);
    erasure_erase_player(database, sql_integer(database, "SELECT " PLAYER, values), news->now_s);
    erasure_blank_entries(database, uid);
    news->has_erasure = true;
    news->has_sanctions = true;

    sql_run(database, "INSERT INTO cluster_undo SELECT ?2, * FROM cluster_ratings WHERE uid = ?1",
            SQL_VALUES(SQL_TEXT(uid), SQL_INT(place)));
    sql_run(database, "DELETE FROM cluster_ratings WHERE uid = ?1", values);
}

/* Applying this shard's own entry again would undo a later one that has yet to come back. */
static bool is_overtaken(struct database *database, const json_t *entry)
{
    return sql_integer(database,
                       "SELECT 1 FROM cluster_outbox own JOIN cluster_outbox later USING (subject)"
                       " WHERE own.id = ? AND later.subject != '' AND later.sequence > own.sequence"
                       " AND replace(later.kind, ' gone', '') = replace(own.kind, ' gone', '')"
                       " AND coalesce(later.body ->> 'key', later.body ->> 'kind')"
                       "     IS coalesce(own.body ->> 'key', own.body ->> 'kind') LIMIT 1",
                       SQL_VALUES(SQL_TEXT(json_get_text(entry, "id")))) != 0;
}

static void apply_change(struct database *database, const struct change *change,
                         const json_t *entry, struct ledger_news *news)
{
    const char *subject = json_get_text(entry, "subject");
    if (!is_overtaken(database, entry) &&
        sql_run(database, change->statement,
                SQL_VALUES(SQL_TEXT(subject), SQL_TEXT(json_get_text(entry, "body")))) > 0) {
        news->has_sanctions |= strstr(change->kind, "sanction") != NULL;
        if (change->concerns_rights) {
            note_account(database, change->kind, subject, news);
        }
    }
}

void entry_apply(struct database *database, const json_t *entry, struct ledger_news *news)
{
    const char *kind = json_get_text(entry, "kind");
    const char *subject = json_get_text(entry, "subject");
    const char *body = json_get_text(entry, "body");
    int64_t place = json_get_number(entry, "place");

    /* A shard that had not heard of an erasure may still have had something to say about that
     * player. */
    if (sql_integer(database,
                    "SELECT 1 FROM cluster_log WHERE subject = ? AND subject != '' AND kind = "
                    "'erasure' AND place < ?",
                    SQL_VALUES(SQL_TEXT(subject), SQL_INT(place))) != 0) {
        sql_run(database,
                "UPDATE cluster_log SET kind = '', subject = '', body = '{}' WHERE place = ?",
                SQL_VALUES(SQL_INT(place)));
    } else if (strcmp(kind, "round") == 0) {
        round_entry_apply(database, place, body);
    } else if (strcmp(kind, "name") == 0) {
        apply_name(database, place, subject, body, news);
    } else if (strcmp(kind, "erasure") == 0) {
        apply_erasure(database, place, subject, news);
    } else {
        for (const struct change *change = changes; change < changes + COUNT_OF(changes);
             change++) {
            if (strcmp(kind, change->kind) == 0) {
                apply_change(database, change, entry, news);
            }
        }
    }

    /* Each visit makes some, and only the last counts. */
    if (strcmp(kind, "choices") == 0) {
        sql_run(database,
                "UPDATE cluster_log SET kind = '', subject = '', body = '{}' WHERE subject = ? AND "
                "subject != '' AND kind = 'choices' AND place < ?",
                SQL_VALUES(SQL_TEXT(subject), SQL_INT(place)));
    }
}
