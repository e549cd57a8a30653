#include "shardd/stats/activity.h"

#include "base/clock.h"
#include "base/macros.h"

/* ?1 and ?2 bound the rows, ?3 is their length, and ?4 is now. Until the rollups have taken in the
 * older players and matches, those are counted here. */
/* clang-format off */
static const char query[] =
    "WITH RECURSIVE slots (start) AS ("
    "  SELECT ?1 WHERE ?1 < ?2 UNION ALL SELECT start + ?3 FROM slots WHERE start + ?3 < ?2),"
    " parts AS ("
    "  SELECT start, 0 AS players, 0 AS peak, 0 AS newcomers, 0 AS day, 0 AS week, 0 AS matches"
    "   FROM slots"
    "  UNION ALL SELECT start, players, peak, newcomers, back_after_day, back_after_week, matches"
    "   FROM activity WHERE length = ?3 AND start >= ?1 AND start < ?2"
    "  UNION ALL SELECT time / ?3 * ?3, 0, 0, 1, back_after_day, back_after_week, 0"
    "   FROM rollup_progress CROSS JOIN newcomers"
    "   WHERE player <= players_left AND time >= ?1 AND time < ?2"
    "  UNION ALL SELECT started / ?3 * ?3, 0, 0, 0, 0, 0, 1 FROM rollup_progress CROSS JOIN matches"
    "   WHERE id <= matches_left AND started >= ?1 AND started < ?2),"
    " sums AS ("
    "  SELECT start, sum(players) AS players, max(peak) AS peak, sum(newcomers) AS newcomers,"
    "   sum(matches) AS matches,"
    "   iif(start + ?3 + 86400 <= ?4, sum(day), NULL) AS back_after_day,"
    "   iif(start + ?3 + 7 * 86400 <= ?4, sum(week), NULL) AS back_after_week,"
    "   sum(players) > 0 OR start + ?3 > (SELECT visits_since FROM rollup_progress) AS is_known"
    "  FROM parts GROUP BY start)"
    " SELECT " SQL_TIME("start") ", iif(is_known, players, NULL) AS players, newcomers,"
    "  iif(is_known, peak, NULL) AS peak, matches, back_after_day, back_after_week,"
    "  1.0 * back_after_day / newcomers AS day_return,"
    "  1.0 * back_after_week / newcomers AS week_return"
    " FROM sums ORDER BY sums.start";
/* clang-format on */

json_t *activity_table(struct database *database, const struct period *period, int64_t now_s)
{
    int64_t length_s = period->length == PERIOD_DAY ? S_PER_HOUR : S_PER_DAY;
    int64_t end_s = MIN(period->end_s, (now_s / length_s + 1) * length_s);
    return sql_json(
        database, query,
        SQL_VALUES(SQL_INT(period->start_s), SQL_INT(end_s), SQL_INT(length_s), SQL_INT(now_s)));
}
