#include "shardd/cluster/log/compaction.h"

#include "base/clock.h"
#include "base/macros.h"
#include "shardd/cluster/log/cluster_log.h"

enum {
    /* Over a month, so that a new shard has all of this month's rounds. */
    MARK_EVERY_S = 35 * S_PER_DAY,
    SWEPT_AT_ONCE = 1000,
};

const struct log_retention usual_log_retention = {UNDO_DEPTH, MARK_EVERY_S,
                                                  365 * S_PER_DAY + MARK_EVERY_S};

/* So that a shard that joins later, and never met them, keeps what they need too. */
static void mark_for_silent_shards(struct database *database)
{
    sql_run(database,
            "INSERT INTO cluster_marks SELECT id, 0, 0, 0, seen FROM cluster_shards WHERE true"
            " ON CONFLICT DO UPDATE SET made = excluded.made"
            " WHERE NOT is_own AND made < excluded.made",
            NULL);
}

/* A mark names where the shard was at the one before, which leaves room for a restored backup. */
static void renew_mark(struct database *database, const struct log_retention *retention,
                       const char *shard_id, int64_t final_index, int64_t now_s)
{
    const struct sql_value *values = SQL_VALUES(
        SQL_TEXT(shard_id), SQL_INT(final_index), SQL_INT(now_s), SQL_INT(retention->whole_s),
        SQL_INT(retention->whole_entries), SQL_INT(MARK_EVERY_S));
    bool is_due = sql_integer(database,
                              "SELECT 1 FROM cluster_marks WHERE shard = ?1 AND is_own"
                              " AND ?3 - made >= ?4 AND (?2 - will_need >= ?5 OR ?3 - made >= ?6)",
                              values) != 0;
    if (is_due) {
        mark_for_silent_shards(database);
    }

    sql_run(database,
            "INSERT INTO cluster_marks VALUES (?1, 0, ?2, 1, ?3) ON CONFLICT DO UPDATE"
            " SET needs = min(will_need, ?2), will_need = ?2, is_own = 1, made = ?3"
            " WHERE ?4 OR NOT is_own",
            SQL_VALUES(SQL_TEXT(shard_id), SQL_INT(final_index), SQL_INT(now_s), SQL_INT(is_due)));
}

/* The first release makes no mark, and can't catch up from a folded log. */
static bool has_unmarked_shard(struct database *database, int64_t now_s)
{
    return sql_integer(database,
                       "SELECT 1 FROM cluster_shards WHERE seen > ?"
                       " AND id NOT IN (SELECT shard FROM cluster_marks WHERE is_own) LIMIT 1",
                       SQL_VALUES(SQL_INT(now_s - MARK_EVERY_S))) != 0;
}

static void raise_floor(struct database *database, int64_t absent_since_s)
{
    sql_run(database,
            "UPDATE cluster_compaction SET floor = min(folded, needs), swept = 0"
            " FROM (SELECT min(needs) AS needs FROM cluster_marks WHERE made > ?)"
            " WHERE min(folded, needs) > floor",
            SQL_VALUES(SQL_INT(absent_since_s)));
}

/* The first entry stays, since its chain tells one cluster's log from another's. */
static bool sweep(struct database *database)
{
    int64_t floor = cluster_log_extent(database).floor;
    int64_t swept = sql_integer(database, "SELECT swept FROM cluster_compaction", NULL);
    int64_t last = sql_integer(database,
                               "SELECT max(place) FROM (SELECT place FROM cluster_log"
                               " WHERE place > ? AND place < ? ORDER BY place LIMIT ?)",
                               SQL_VALUES(SQL_INT(swept), SQL_INT(floor), SQL_INT(SWEPT_AT_ONCE)));
    if (last == 0) {
        return false;
    }

    sql_run(database,
            "DELETE FROM cluster_log WHERE place > max(?, 1) AND place <= ? AND kind = ''"
            " AND NOT EXISTS (SELECT 1 FROM cluster_totals WHERE place = cluster_log.place)",
            SQL_VALUES(SQL_INT(swept), SQL_INT(last)));
    sql_run(database, "UPDATE cluster_compaction SET swept = ?", SQL_VALUES(SQL_INT(last)));
    return true;
}

bool compaction_advance(struct database *database, const struct log_retention *retention,
                        const char *shard_id, int64_t now_s)
{
    int64_t final_index = cluster_log_position(database).index - retention->whole_entries;
    if (final_index <= 0) {
        return false;
    }

    renew_mark(database, retention, shard_id, final_index, now_s);
    if (has_unmarked_shard(database, now_s)) {
        return false;
    }

    /* All shards fold to the same index, so that any can take over another's catching up. */
    int64_t wanted = sql_integer(database, "SELECT max(needs) FROM cluster_marks", NULL);
    if (cluster_log_fold(database, MIN(wanted, final_index))) {
        return true;
    }

    raise_floor(database, now_s - retention->absence_s);
    return sweep(database);
}
