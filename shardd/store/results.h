/* Writes a round's result, and with it the players' totals and ratings. */
#pragma once

#include "room/match/result.h"
#include "shardd/store/sql.h"

/* Inside a transaction. Writing the same round of the same match again changes nothing. */
void results_save(struct database *database, const struct round_result *result);
