#include "shardd/stats/balance.h"

json_t *balance_table(struct database *database, const struct period *period)
{
    bool is_all_time = period->key[0] == '\0';
    return sql_json(
        database,
        "SELECT 'vehicle' AS kind, vehicle AS name, count(*) AS rounds,"
        " avg(won) AS win_share, 0.98 / sqrt(count(*)) AS margin"
        " FROM result_details JOIN results USING (match, round, player)"
        " JOIN rounds USING (match, round)"
        " WHERE completed AND ended >= ? AND ended < ? GROUP BY vehicle",
        SQL_VALUES(SQL_INT(period->start_s), SQL_INT(is_all_time ? INT64_MAX : period->end_s)));
}
