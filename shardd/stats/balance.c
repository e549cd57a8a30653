#include "shardd/stats/balance.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/memory.h"

/* In the name of each vehicle at sea. */
#define SEA_VEHICLE "submarine"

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

bool balance_is_at_sea(const json_t *row)
{
    return strstr(json_get_text(row, "name"), SEA_VEHICLE) != NULL;
}

bool balance_is_telling(const json_t *row)
{
    return json_get_number(row, "sample") >= BALANCE_MIN_SAMPLE && !balance_is_at_sea(row);
}

static int compare_shares(const void *a, const void *b)
{
    double difference = *(const double *)a - *(const double *)b;
    return (difference > 0) - (difference < 0);
}

/* A map's share is one side's, so half is even. The others count only people's vehicles, which all
 * win often where bots are weak, so they are held against each other: by the median, so that one
 * strong tank doesn't make the rest look weak. */
double balance_even_share(const json_t *rows, const char *kind)
{
    if (strcmp(kind, "map") == 0) {
        return 0.5;
    }

    double *shares = memory_new(json_array_size(rows) + 1, sizeof *shares);
    size_t count = 0;
    size_t index;
    const json_t *row;
    json_array_foreach (rows, index, row) {
        if (strcmp(json_get_text(row, "kind"), kind) == 0 && balance_is_telling(row)) {
            shares[count++] = json_number_value(json_object_get(row, "win_share"));
        }
    }
    qsort(shares, count, sizeof *shares, compare_shares);

    double median = count > 1 ? (shares[(count - 1) / 2] + shares[count / 2]) / 2 : NAN;
    free(shares);
    return median;
}
