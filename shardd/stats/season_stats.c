#include "shardd/stats/season_stats.h"

#include "base/json.h"
#include "shardd/records/war/merits.h"

static json_t *name_honours(struct database *database, const json_t *row)
{
    struct season_id season =
        season_id_of(json_get_text(row, "key"), (int32_t)json_get_number(row, "season"));
    struct honours honours = merits_read_best(database, &season);

    json_t *names = json_array();
    for (int i = 0; i < honours.count; i++) {
        json_array_append_new(names, json_string(honours.all[i].name));
    }
    return names;
}

json_t *season_stats_latest(struct database *database, int64_t limit)
{
    /* clang-format off */
    static const char query[] =
        "SELECT key, campaign, season, " SQL_TIME("started") ", " SQL_TIME("ended") ", winner"
        " FROM (SELECT id, campaign AS key, move ->> 'campaign_name' AS campaign,"
        "  map ->> 'season' AS season, map ->> 'started' AS started,"
        "  min(time, map ->> 'ends') AS ended, CASE map ->> 'winner'"
        "  WHEN 0 THEN move ->> '$.factions[0]' WHEN 1 THEN move ->> '$.factions[1]' END AS winner"
        "  FROM war_moves INDEXED BY moves_that_end WHERE is_last) ORDER BY id DESC LIMIT ?";
    /* clang-format on */

    size_t index;
    json_t *row;
    json_t *rows = sql_json(database, query, SQL_VALUES(SQL_INT(limit)));
    json_array_foreach (rows, index, row) {
        json_object_set_new(row, "honours", name_honours(database, row));
        json_object_del(row, "key");
    }
    return rows;
}
