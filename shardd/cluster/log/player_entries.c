#include "shardd/cluster/log/player_entries.h"

#include "shardd/cluster/log/outbox.h"

#define PLAYER "(SELECT id FROM players WHERE uid = ?1)"

static void encode_choices(struct database *database, const struct change *change)
{
    sql_run(database,
            OUTBOX_ADD("choices") "uid, json_object('seen', last_seen, 'options', options,"
                                  " 'faction', faction, 'preset', last_preset)"
                                  " FROM players WHERE id = ?",
            SQL_VALUES(SQL_INT(change->account)));
}

/* Every login adds one of these, so the log keeps only a player's latest. */
static void apply_choices(const struct application *application)
{
    const struct entry *entry = application->entry;
    entry_kind_run(application,
                   "UPDATE players SET last_seen = ?2 ->> 'seen', options = ?2 ->> 'options',"
                   " faction = ?2 ->> 'faction', last_preset = ?2 ->> 'preset' WHERE uid = ?1");
    sql_run(application->database,
            "UPDATE cluster_log SET kind = '', subject = '', body = '{}'"
            " WHERE subject = ? AND subject != '' AND kind = 'choices' AND place < ?",
            SQL_VALUES(SQL_TEXT(entry->subject), SQL_INT(entry->position.index)));
}

static void encode_admin(struct database *database, const struct change *change)
{
    sql_run(database,
            OUTBOX_ADD("admin") "uid, json_object('admin', admin) FROM players WHERE id = ?",
            SQL_VALUES(SQL_INT(change->account)));
}

static void apply_admin(const struct application *application)
{
    const struct sql_value *uid = SQL_VALUES(SQL_TEXT(application->entry->subject));
    if (entry_kind_run(application, "UPDATE players SET admin = ?2 ->> 'admin' WHERE uid = ?1")) {
        entry_kind_note(application, ACCOUNT_CIRCLE_CHANGED,
                        "SELECT id, name FROM players WHERE uid = ?", uid);
    }
}

static void encode_key(struct database *database, const struct change *change)
{
    sql_run(database,
            OUTBOX_ADD("key") "uid, json_object('kind', kind, 'key', hex(key), 'added', added)"
                              " FROM players JOIN player_keys ON player = id"
                              " WHERE id = ? AND key = ?",
            SQL_VALUES(SQL_INT(change->account), SQL_BLOB(change->key, KEY_SIZE)));
}

static void apply_key(const struct application *application)
{
    entry_kind_run(application,
                   "INSERT OR IGNORE INTO player_keys SELECT id, ?2 ->> 'kind',"
                   " from_hex(?2 ->> 'key'), ?2 ->> 'added' FROM players WHERE uid = ?1");
}

static void encode_key_gone(struct database *database, const struct change *change)
{
    sql_run(database,
            OUTBOX_ADD("key gone") "uid, json_object('key', hex(?2)) FROM players WHERE id = ?1",
            SQL_VALUES(SQL_INT(change->account), SQL_BLOB(change->key, KEY_SIZE)));
}

static void apply_key_gone(const struct application *application)
{
    if (entry_kind_run(application, "DELETE FROM player_keys WHERE player = " PLAYER
                                    " AND key = from_hex(?2 ->> 'key')")) {
        entry_kind_note(application, ACCOUNT_LOST_KEY, "SELECT id, name FROM players WHERE uid = ?",
                        SQL_VALUES(SQL_TEXT(application->entry->subject)));
    }
}

static void encode_code(struct database *database, const struct change *change)
{
    sql_run(database,
            OUTBOX_ADD("code") "uid, json_object('hash', hex(hash), 'expires', expires)"
                               " FROM players JOIN player_codes ON player = id WHERE id = ?",
            SQL_VALUES(SQL_INT(change->account)));
}

static void apply_code(const struct application *application)
{
    entry_kind_run(application,
                   "INSERT OR REPLACE INTO player_codes SELECT id, from_hex(?2 ->> 'hash'),"
                   " ?2 ->> 'expires' FROM players WHERE uid = ?1");
}

static void encode_code_gone(struct database *database, const struct change *change)
{
    sql_run(database, OUTBOX_ADD("code gone") "uid, '{}' FROM players WHERE id = ?",
            SQL_VALUES(SQL_INT(change->account)));
}

static void apply_code_gone(const struct application *application)
{
    entry_kind_run(application,
                   "DELETE FROM player_codes WHERE player = " PLAYER " AND ?2 NOT NULL");
}

const struct entry_kind choices_entry = {"choices", encode_choices, apply_choices,
                                         .erase = entry_kind_erase_whole};
const struct entry_kind admin_entry = {"admin", encode_admin, apply_admin,
                                       .erase = entry_kind_erase_whole,
                                       .fold = entry_kind_blank_earlier};
const struct entry_kind key_entry = {"key", encode_key, apply_key, .erase = entry_kind_erase_whole};
const struct entry_kind key_gone_entry = {"key gone", encode_key_gone, apply_key_gone,
                                          .erase = entry_kind_erase_whole,
                                          .fold = entry_kind_blank_earlier};
const struct entry_kind code_entry = {"code", encode_code, apply_code,
                                      .erase = entry_kind_erase_whole,
                                      .fold = entry_kind_blank_earlier};
const struct entry_kind code_gone_entry = {"code gone", encode_code_gone, apply_code_gone,
                                           .erase = entry_kind_erase_whole,
                                           .fold = entry_kind_blank_earlier};
