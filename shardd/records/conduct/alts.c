#include "shardd/records/conduct/alts.h"

#include "base/json.h"

/* A player who logs in often from one address costs one write in this time. */
enum {
    NOTED_EVERY_S = 3600
};

void alts_note_address(struct database *database, int64_t account, const char *hash, int64_t now_s)
{
    int changed = sql_run(
        database,
        "INSERT INTO player_addresses SELECT id, ?2, ?3 FROM players WHERE id = ?1"
        " ON CONFLICT DO UPDATE SET seen = ?3 WHERE seen <= ?3 - ?4",
        SQL_VALUES(SQL_INT(account), SQL_TEXT(hash), SQL_INT(now_s), SQL_INT(NOTED_EVERY_S)));
    if (changed > 0) {
        sql_run(database,
                "DELETE FROM player_addresses WHERE player = ?1 AND hash IN (SELECT hash"
                " FROM player_addresses WHERE player = ?1 ORDER BY seen DESC LIMIT -1 OFFSET ?2)",
                SQL_VALUES(SQL_INT(account), SQL_INT(MAX_ADDRESSES_PER_NAME)));
    }
}

static json_t *describe(const json_t *row)
{
    bool shares_key = json_get_number(row, "key") != 0;
    json_t *shares = json_array();
    if (shares_key) {
        json_array_append_new(shares, json_string("key"));
    }
    if (json_get_number(row, "address") != 0) {
        json_array_append_new(shares, json_string("address"));
    }

    const char *note = shares_key ? "the same key opens both names"
                                  : "only a hint: homes, schools and carriers share addresses";
    return json_pack("{ss so ss ss}", "name", json_get_text(row, "name"), "shares", shares,
                     "last_seen", json_get_text(row, "last_seen"), "note", note);
}

json_t *alts_read(struct database *database, int64_t account)
{
    /* clang-format off */
    static const char query[] =
        "SELECT name, max(is_key) AS key, max(NOT is_key) AS address, " SQL_TIME("last_seen")
        " FROM (SELECT player, 1 AS is_key FROM player_keys"
        "       WHERE key IN (SELECT key FROM player_keys WHERE player = ?1)"
        "       UNION ALL SELECT player, 0 FROM player_addresses"
        "       WHERE hash IN (SELECT hash FROM player_addresses WHERE player = ?1))"
        " JOIN players ON id = player WHERE id != ?1"
        " GROUP BY id ORDER BY 2 DESC, players.last_seen DESC, id LIMIT ?2";
    /* clang-format on */
    json_t *rows =
        sql_json(database, query, SQL_VALUES(SQL_INT(account), SQL_INT(MAX_LISTED_ALTS)));

    json_t *alts = json_array();
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_array_append_new(alts, describe(json_array_get(rows, i)));
    }
    json_decref(rows);
    return alts;
}

bool alts_exist_before(struct database *database, int64_t before_s)
{
    return sql_integer(database, "SELECT 1 FROM player_addresses WHERE seen < ? LIMIT 1",
                       SQL_VALUES(SQL_INT(before_s))) != 0;
}

void alts_expire(struct database *database, int64_t before_s, int most)
{
    sql_run(database,
            "DELETE FROM player_addresses WHERE (player, hash) IN"
            " (SELECT player, hash FROM player_addresses WHERE seen < ? LIMIT ?)",
            SQL_VALUES(SQL_INT(before_s), SQL_INT(most)));
}
