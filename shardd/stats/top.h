/* The leaderboards. */
#pragma once

#include "shardd/stats/top_query.h"
#include "shardd/store/sql.h"

/* [{name, wins, frags, deaths, rounds, rating, matches, seconds_played}], best first. The rating is
 * today's, and the rest count only what the query is limited to. */
json_t *top_table(struct database *database, const struct top_query *query);
