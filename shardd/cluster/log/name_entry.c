#include "shardd/cluster/log/name_entry.h"

#include "base/json.h"
#include "shardd/cluster/log/outbox.h"
#include "shardd/records/names/lookalikes.h"
#include "shardd/records/sanction_rows.h"

/* Other players with the same or a lookalike name. ?1 is the entry's subject, and ?2 its body. */
#define RIVALS "uid != ?1 AND (folded = ?2 ->> 'folded' OR skeleton = ?2 ->> 'skeleton')"

/* A player whose present name was given here, and has yet to get its place in the log. */
#define HAS_UNLOGGED_NAME                                               \
    "(uid NOT IN (SELECT uid FROM cluster_ratings) OR EXISTS (SELECT 1" \
    " FROM cluster_outbox WHERE subject = uid AND subject != '' AND kind = 'rename'))"

#define ADD_TAIL                                                                 \
    "UPDATE players SET name = substr(name, 1, 13) || '-' || substr(uid, 1, 6)," \
    " folded = substr(folded, 1, 13) || '-' || substr(uid, 1, 6), skeleton = uid"

/* A name brings along the totals that it had before its shard joined. */
static void encode(struct database *database, const struct change *change)
{
    const struct sql_value *values = SQL_VALUES(SQL_INT(change->account));
    sql_run(database, "UPDATE players SET uid = lower(hex(randomblob(12))) WHERE id = ?", values);
    sql_run(database,
            OUTBOX_ADD("name") "uid, json_object('name', name, 'folded', folded,"
                               " 'skeleton', skeleton, 'first_seen', first_seen, 'wins', wins,"
                               " 'frags', frags, 'deaths', deaths, 'rounds', rounds,"
                               " 'matches', matches, 'seconds', seconds_played,"
                               " 'mu', json(printf('%!.17g', mu)),"
                               " 'sigma', json(printf('%!.17g', sigma)))"
                               " FROM players WHERE id = ?",
            values);
}

static void rename_players(const struct application *application, enum account_event event,
                           const char *statement, const struct sql_value *values)
{
    int first = application->news->accounts.count;
    entry_kind_note(application, event, statement, values);
    for (int i = first; i < application->news->accounts.count; i++) {
        const struct account_news *news = &application->news->accounts.all[i];
        lookalikes_enter(application->database, news->account, news->name);
    }
}

/* The log keeps the outcome of a clash, which must outlast the winner's erasure. */
static void add_tail_in_log(const struct application *application)
{
    sql_run(application->database,
            "UPDATE cluster_log SET body = json_set(body, '$.skeleton', ?1,"
            " '$.name', substr(body ->> 'name', 1, 13) || '-' || substr(?1, 1, 6),"
            " '$.folded', substr(body ->> 'folded', 1, 13) || '-' || substr(?1, 1, 6))"
            " WHERE subject = ?1 AND subject != '' AND kind IN ('name', 'rename')"
            " AND body ->> 'skeleton' != ?1",
            SQL_VALUES(SQL_TEXT(application->entry->subject)));
}

/* Of two claims, the one that is earlier in the log keeps the name. The other keeps all else, under
 * the name and a tail from its uid. Returns whether this entry's claim is that other. */
static bool settle_clash(const struct application *application)
{
    const struct entry *entry = application->entry;
    const struct sql_value *claim = SQL_VALUES(SQL_TEXT(entry->subject), SQL_TEXT(entry->body));
    rename_players(application, ACCOUNT_LOST_NAME,
                   ADD_TAIL " WHERE " RIVALS " AND " HAS_UNLOGGED_NAME " RETURNING id, name",
                   claim);

    bool has_lost = sql_integer(application->database,
                                "SELECT 1 FROM players WHERE " RIVALS " LIMIT 1", claim) != 0;
    if (has_lost) {
        add_tail_in_log(application);
    }
    return has_lost;
}

/* The entry is read from the log, where a clash may have changed it. */
static void take_logged_name(const struct application *application, enum account_event event)
{
    const struct entry *entry = application->entry;
    rename_players(application, event,
                   "UPDATE players SET name = body ->> 'name', folded = body ->> 'folded',"
                   " skeleton = body ->> 'skeleton'"
                   " FROM (SELECT body FROM cluster_log WHERE place = ?2)"
                   " WHERE uid = ?1 AND name != body ->> 'name' RETURNING id, name",
                   SQL_VALUES(SQL_TEXT(entry->subject), SQL_INT(entry->position.index)));
}

static void share_loss(const struct application *application)
{
    int64_t id = sql_integer(application->database, "SELECT id FROM players WHERE uid = ?",
                             SQL_VALUES(SQL_TEXT(application->entry->subject)));
    application->listener->take(application->database, &(struct change){CHANGE_NAME_LOST, id});
}

static void apply(const struct application *application)
{
    struct database *database = application->database;
    const struct entry *entry = application->entry;
    bool has_lost = settle_clash(application);

    const struct sql_value *logged =
        SQL_VALUES(SQL_TEXT(entry->subject), SQL_INT(entry->position.index));
    sql_run(database,
            "INSERT INTO players (uid, name, folded, skeleton, first_seen, last_seen, wins, frags,"
            " deaths, rounds, matches, seconds_played)"
            " SELECT ?1, body ->> 'name', body ->> 'folded', body ->> 'skeleton',"
            " body ->> 'first_seen', body ->> 'first_seen', body ->> 'wins', body ->> 'frags',"
            " body ->> 'deaths', body ->> 'rounds', body ->> 'matches', body ->> 'seconds'"
            " FROM cluster_log WHERE place = ?2"
            " AND NOT EXISTS (SELECT 1 FROM players WHERE uid = ?1)"
            " AND NOT EXISTS (SELECT 1 FROM cluster_outbox"
            " WHERE subject = ?1 AND subject != '' AND kind = 'erasure')",
            logged);
    take_logged_name(application, ACCOUNT_LOST_NAME);

    const struct sql_value *claim = SQL_VALUES(SQL_TEXT(entry->subject), SQL_TEXT(entry->body));
    sql_run(database, "UPDATE players SET mu = ?2 ->> 'mu', sigma = ?2 ->> 'sigma' WHERE uid = ?1",
            claim);
    sql_run(database,
            "INSERT OR REPLACE INTO cluster_ratings VALUES (?1, ?2 ->> 'mu', ?2 ->> 'sigma')",
            claim);

    if (has_lost) {
        share_loss(application);
    }
}

static void undo(struct database *database, int64_t index)
{
    sql_run(database,
            "DELETE FROM cluster_ratings"
            " WHERE uid = (SELECT subject FROM cluster_log WHERE place = ?)",
            SQL_VALUES(SQL_INT(index)));
}

static void fold(struct database *database, const struct entry *entry)
{
    sql_run(
        database,
        "INSERT OR REPLACE INTO cluster_totals VALUES (?1, 0, ?2 ->> 'mu', ?2 ->> 'sigma', '{}')",
        SQL_VALUES(SQL_TEXT(entry->subject), SQL_TEXT(entry->body)));
}

#define WITHOUT_NAME                                                             \
    " SET body = json_set(body, '$.name', ?1, '$.folded', ?1, '$.skeleton', ?1)" \
    " WHERE subject = ?1 AND subject != '' AND kind = ?2"

/* The entry stays, with the uid for a name, because other players' ratings depend on it. */
static void erase(struct database *database, const char *kind, const char *subject)
{
    const struct sql_value *values = SQL_VALUES(SQL_TEXT(subject), SQL_TEXT(kind));
    sql_run(database, "UPDATE cluster_log" WITHOUT_NAME, values);
    sql_run(database, "UPDATE cluster_outbox" WITHOUT_NAME, values);
}

/* A shard that has just erased the winner sees no clash, so those that do see it say so. */
static void encode_lost(struct database *database, const struct change *change)
{
    sql_run(database, OUTBOX_ADD("name lost") "uid, '{}' FROM players WHERE id = ?",
            SQL_VALUES(SQL_INT(change->account)));
}

static void apply_lost(const struct application *application)
{
    add_tail_in_log(application);
    rename_players(application, ACCOUNT_LOST_NAME,
                   ADD_TAIL " WHERE uid = ?1 AND skeleton != uid RETURNING id, name",
                   SQL_VALUES(SQL_TEXT(application->entry->subject)));
}

static void encode_rename(struct database *database, const struct change *change)
{
    sql_run(database,
            OUTBOX_ADD(
                "rename") "uid, json_object('name', name, 'folded', folded,"
                          " 'skeleton', skeleton, 'sanctions', json((SELECT json_group_array(made)"
                          " FROM sanctions WHERE kind IN ('ban', 'mute') AND target = 'name:' || "
                          "folded))) FROM players WHERE id = ?",
            SQL_VALUES(SQL_INT(change->account)));
}

/* The sanctions that a rename moved to a name that it then lost would hit the winner. The shard
 * that made it moves them on, and knows of the loss because the log's name is not its outbox's. */
static void move_sanctions_off_lost_name(const struct application *application)
{
    struct database *database = application->database;
    json_t *rows =
        sql_json(database,
                 "SELECT own.body ->> 'folded' AS lost, players.folded,"
                 " own.body ->> 'sanctions' AS times FROM cluster_outbox own"
                 " JOIN cluster_log logged USING (id) JOIN players ON uid = own.subject"
                 " WHERE own.id = ? AND lost != logged.body ->> 'folded' AND times != '[]'",
                 SQL_VALUES(SQL_TEXT(application->entry->id)));
    const json_t *row = json_array_get(rows, 0);
    if (row != NULL) {
        database->listener = application->listener;
        sanction_rows_rename_some(database, json_get_text(row, "lost"),
                                  json_get_text(row, "folded"), json_get_text(row, "times"),
                                  application->now_s);
        database->listener = NULL;
        application->news->has_sanctions = true;
    }
    json_decref(rows);
}

/* It is a claim like any other. */
static void apply_rename(const struct application *application)
{
    bool has_lost = settle_clash(application);
    if (has_lost || !outbox_has_successor(application->database, application->entry->id)) {
        take_logged_name(application, has_lost ? ACCOUNT_LOST_NAME : ACCOUNT_RENAMED);
    }
    if (has_lost) {
        share_loss(application);
    }
    move_sanctions_off_lost_name(application);
}

const struct entry_kind rename_entry = {"rename", encode_rename, apply_rename,
                                        .erase = entry_kind_erase_whole};
const struct entry_kind name_lost_entry = {"name lost", encode_lost, apply_lost};
const struct entry_kind name_entry = {"name", encode, apply, undo, erase, fold};
