/* Writes a round's result, and with it the players' totals and ratings. */
#pragma once

#include "room/match/outcome/result.h"
#include "shardd/records/rating.h"
#include "shardd/store/sql.h"

/* Inside a transaction. The first returns whether the round was new, and otherwise changes nothing.
 * The second is for a new one. `is_first_of_match` has a flag for each player, or is NULL to
 * go by the results that are stored. */
bool results_save_totals(struct database *database, const struct round_result *result,
                         const bool *is_first_of_match);
void results_save_ratings(struct database *database, const struct round_result *result);

/* Both of those, for a round that was played here. Returns whether it was new. */
bool results_save(struct database *database, const struct round_result *result);

/* Adds the ratings that its players have now to their history. */
void results_note_ratings(struct database *database, const struct round_result *result);

/* Whom one of its players is rated with. */
int results_team_of(const struct round_result *result, int index);

/* Before it is saved: how far the round will move each of its players' ratings. It sets only those
 * that it rates. In a cluster another shard's round may come first, and change this a little. */
void results_foresee_ratings(struct database *database, const struct round_result *result,
                             double changes[MAX_RATED]);
