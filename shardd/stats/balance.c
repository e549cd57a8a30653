#include "shardd/stats/balance.h"

#include <math.h>

/* Standard deviations that hold 95%. */
#define Z 1.96

/* To the farther end of Wilson's interval, which unlike the textbook's is honest about small
 * samples, and about shares near 0 or 1. */
static double margin_of(double share, double sample)
{
    double spread = Z * Z / sample;
    double centre = (share + spread / 2) / (1 + spread);
    double half_width = Z * sqrt((share * (1 - share) + spread / 4) / sample) / (1 + spread);
    return fabs(centre - share) + half_width;
}

json_t *balance_table(struct database *database, const struct period *period)
{
    bool is_all_time = period->key[0] == '\0';
    json_t *rows = sql_json(
        database,
        "SELECT kind, name, sum(rounds) AS rounds, 1.0 * sum(wins) / sum(sample) AS win_share,"
        " NULL AS margin, sum(sample) AS sample FROM balance WHERE day >= ? AND day < ?"
        " GROUP BY kind, name ORDER BY kind DESC, name",
        SQL_VALUES(SQL_INT(period->start_s), SQL_INT(is_all_time ? INT64_MAX : period->end_s)));

    size_t index;
    json_t *row;
    json_array_foreach (rows, index, row) {
        double sample = json_number_value(json_object_get(row, "sample"));
        double share = json_number_value(json_object_get(row, "win_share"));
        if (sample > 0) {
            json_object_set_new(row, "margin", json_real(margin_of(share, sample)));
        }
    }
    return rows;
}
