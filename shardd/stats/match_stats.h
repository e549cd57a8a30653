/* Matches, and their results. */
#pragma once

#include "shardd/store/sql.h"

/* [{id, mode, theatre, rounds, players, replay, started}], newest first. `replay` is the path of
 * its file, or null if there is none. */
json_t *match_stats_latest(struct database *database, int64_t limit);

/* One such row, or NULL if there is no such match. */
json_t *match_stats_summary(struct database *database, int64_t match);

/* [{round, ended, completed, bots, name, side, rank, won, frags, deaths, left_early, seconds, map,
 * playlist, vehicle, seat, faction}], or NULL if there is no such match. */
json_t *match_stats_results(struct database *database, int64_t match);

/* The same, of only its last so many rounds. */
json_t *match_stats_last_results(struct database *database, int64_t match, int64_t rounds);
