/* What is known of one player, by their id (see standings_find()). Like all of this folder, it only
 * reads, and answers with a new value in shardctl's JSON. The caller checks `database->failure`. */
#pragma once

#include "shardd/store/sql.h"

/* {name, wins, frags, deaths, rounds, rating, matches, seconds_played, first_seen, last_seen,
 * faction, last_preset}, or NULL if there is no such player. */
json_t *player_stats_totals(struct database *database, int64_t player);

/* [{match, started, mode, theatre, rounds, wins, frags, deaths, left_early}], newest first. */
json_t *player_stats_history(struct database *database, int64_t player, int64_t limit);

/* [{weapon, shots, hits, accuracy}] */
json_t *player_stats_weapons(struct database *database, int64_t player);

/* The latest `limit` of [{time, rating, match, round}], oldest first. */
json_t *player_stats_ratings(struct database *database, int64_t player, int64_t limit);
