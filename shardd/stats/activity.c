#include "shardd/stats/activity.h"

#include "base/clock.h"
#include "base/macros.h"

json_t *activity_table(struct database *database, const struct period *period, int64_t now_s)
{
    /* clang-format off */
    static const char query[] =
        "WITH RECURSIVE slots (start) AS (SELECT ?1 WHERE ?1 < ?2"
        "  UNION ALL SELECT start + ?3 FROM slots WHERE start + ?3 < ?2)"
        " SELECT " SQL_TIME("start") ", NULL AS players, coalesce(came, 0) AS newcomers,"
        " NULL AS peak, coalesce(played, 0) AS matches, NULL AS back_after_day,"
        " NULL AS back_after_week, NULL AS day_return, NULL AS week_return FROM slots"
        " LEFT JOIN (SELECT first_seen / ?3 * ?3 AS start, count(*) AS came FROM players"
        "  GROUP BY 1) USING (start)"
        " LEFT JOIN (SELECT started / ?3 * ?3 AS start, count(*) AS played FROM matches"
        "  GROUP BY 1) USING (start)";
    /* clang-format on */
    return sql_json(database, query,
                    SQL_VALUES(SQL_INT(period->start_s), SQL_INT(MIN(period->end_s, now_s + 1)),
                               SQL_INT(period->length == PERIOD_DAY ? 3600 : S_PER_DAY)));
}
