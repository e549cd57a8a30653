/* The seasons of the war that have ended. */
#pragma once

#include "shardd/store/sql.h"

/* [{campaign, season, started, ended, winner, honours}], newest first. `winner` is a faction's id,
 * or null for a draw, and `honours` are names. */
json_t *season_stats_latest(struct database *database, int64_t limit);
