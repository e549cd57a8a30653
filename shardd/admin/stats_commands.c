#include "shardd/admin/stats_commands.h"

#include <strings.h>

#include "base/clock.h"
#include "base/text.h"
#include "shardd/stats/activity.h"
#include "shardd/stats/balance.h"
#include "shardd/stats/match_stats.h"
#include "shardd/stats/player_stats.h"
#include "shardd/stats/top.h"

enum {
    DEFAULT_ROWS = 10
};

static json_t *stats(struct invocation *invocation)
{
    return player_stats_totals(invocation->database, command_find_account(invocation));
}

static json_t *top(struct invocation *invocation)
{
    struct top_query query;
    invocation->wrong_usage =
        !top_query_parse(&query, invocation->arguments, invocation->argument_count, clock_wall_s(),
                         &invocation->error);
    return invocation->wrong_usage ? NULL : top_table(invocation->database, &query);
}

static json_t *history(struct invocation *invocation)
{
    int64_t id = command_find_account(invocation);
    int64_t limit = DEFAULT_ROWS;
    return command_read_limit(invocation, 1, &limit) && id != 0
               ? player_stats_history(invocation->database, id, limit)
               : NULL;
}

static json_t *weapons(struct invocation *invocation)
{
    int64_t id = command_find_account(invocation);
    return id != 0 ? player_stats_weapons(invocation->database, id) : NULL;
}

static json_t *ratings(struct invocation *invocation)
{
    int64_t id = command_find_account(invocation);
    int64_t limit = MAX_COMMAND_ROWS;
    return command_read_limit(invocation, 1, &limit) && id != 0
               ? player_stats_ratings(invocation->database, id, limit)
               : NULL;
}

static json_t *matches(struct invocation *invocation)
{
    int64_t limit = DEFAULT_ROWS;
    return command_read_limit(invocation, 0, &limit)
               ? match_stats_latest(invocation->database, limit)
               : NULL;
}

static json_t *match(struct invocation *invocation)
{
    int64_t id = 0;
    text_to_int(invocation->arguments[0], 1, INT64_MAX, &id);
    json_t *results = match_stats_results(invocation->database, id);
    return results != NULL
               ? results
               : COMMAND_FAIL(invocation, "no match has the id '%s'; 'matches' lists them",
                              invocation->arguments[0]);
}

static bool read_period(struct invocation *invocation, const char *word, struct period *period)
{
    return period_parse(period, word, clock_wall_s()) ||
           COMMAND_MISUSE(invocation, "'%s' is not a period (" PERIOD_EXAMPLES ")", word);
}

static json_t *activity(struct invocation *invocation)
{
    struct period period;
    const char *word = invocation->argument_count > 0 ? invocation->arguments[0] : "day";
    return read_period(invocation, word, &period)
               ? activity_table(invocation->database, &period, clock_wall_s())
               : NULL;
}

static json_t *balance(struct invocation *invocation)
{
    struct period period = {0};
    const char *word = invocation->argument_count > 0 ? invocation->arguments[0] : "all";
    return strcasecmp(word, "all") == 0 || read_period(invocation, word, &period)
               ? balance_table(invocation->database, &period)
               : NULL;
}

const struct command stats_commands[] = {
    {"stats", "NAME", "a player's totals and rating", 1, 1, COMMAND_READS_DATABASE, stats},
    {"top", "[N] [COLUMN] [SCOPE]",
     "a leaderboard, such as: top 20 frags week hunt, or top programs", 0, 5,
     COMMAND_READS_DATABASE, top},
    {"history", "NAME [N]", "a player's latest matches", 1, 2, COMMAND_READS_DATABASE, history},
    {"weapons", "NAME", "a player's accuracy with each weapon", 1, 1, COMMAND_READS_DATABASE,
     weapons},
    {"ratings", "NAME [N]", "a player's rating over time", 1, 2, COMMAND_READS_DATABASE, ratings},
    {"matches", "[N]", "the latest matches", 0, 1, COMMAND_READS_DATABASE, matches},
    {"match", "ID", "each player's result in each round of one", 1, 1, COMMAND_READS_DATABASE,
     match},
    {"activity", "[PERIOD]", "how many came, and how many came back", 0, 1, COMMAND_READS_DATABASE,
     activity},
    {"balance", "[PERIOD]", "how often each vehicle, map and faction wins", 0, 1,
     COMMAND_READS_DATABASE, balance},
    {NULL},
};
