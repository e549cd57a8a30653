#include "shardd/admin/war_commands.h"

#include "room/war/war_json.h"
#include "shardd/rooms/front.h"
#include "shardd/shard/shard.h"
#include "shardd/stats/season_stats.h"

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

static json_t *seasons(struct invocation *invocation)
{
    int64_t limit = DEFAULT_SEASONS;
    return command_read_limit(invocation, 0, &limit)
               ? season_stats_latest(invocation->database, limit)
               : NULL;
}

const struct command war_commands[] = {
    {"war", "", "the season, and who holds each region", .traits = COMMAND_IN_CHAT, war},
    {"seasons", "[N]", "past seasons, their winners and those who did most", 0, 1,
     COMMAND_READS_DATABASE, seasons},
    {NULL},
};
