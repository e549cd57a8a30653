#include "shardd/admin/war_commands.h"

#include "base/json.h"
#include "room/war/war_json.h"
#include "shardd/records/war/merits.h"
#include "shardd/rooms/front.h"
#include "shardd/shard/shard.h"

enum {
    DEFAULT_SEASONS = 10
};

static json_t *war(struct invocation *invocation)
{
    struct war_view view;
    front_describe(&invocation->shard->rooms, &view);
    if (view.season == 0) {
        return COMMAND_FAIL(invocation, "there is no war, since %s",
                            invocation->shard->context.settings.war
                                ? "the assets have no expansion/campaign.txt"
                                : "the setting 'war' is off");
    }
    return war_json(&view);
}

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

static json_t *seasons(struct invocation *invocation)
{
    static const char query[] = "SELECT key, campaign, season, " SQL_TIME("started") ", " SQL_TIME(
        "ended") ", winner FROM"
                 " (SELECT id, campaign AS key, move ->> 'campaign_name' AS campaign,"
                 "  map ->> 'season' AS season, map ->> 'started' AS started,"
                 "  min(time, map ->> 'ends') AS ended, CASE map ->> 'winner'"
                 "  WHEN 0 THEN move ->> '$.factions[0]' WHEN 1 THEN move ->> '$.factions[1]' END "
                 "AS winner"
                 "  FROM war_moves INDEXED BY moves_that_end WHERE is_last) ORDER BY id DESC LIMIT "
                 "?";
    int64_t limit = DEFAULT_SEASONS;
    if (!command_read_limit(invocation, 0, &limit)) {
        return NULL;
    }

    size_t index;
    json_t *row;
    json_t *rows = sql_json(invocation->database, query, SQL_VALUES(SQL_INT(limit)));
    json_array_foreach (rows, index, row) {
        json_object_set_new(row, "honours", name_honours(invocation->database, row));
        json_object_del(row, "key");
    }
    return rows;
}

const struct command war_commands[] = {
    {"war", "", "the season, and who holds each region", .traits = COMMAND_IN_CHAT, war},
    {"seasons", "[N]", "past seasons, their winners and those who did most", 0, 1,
     COMMAND_READS_DATABASE, seasons},
    {NULL},
};
