/* Counts a round towards its day's wins by vehicle, map and faction. */
#pragma once

#include "room/match/outcome/result.h"
#include "shardd/store/sql.h"

/* In a transaction, for a new round. One that was cut short, or whose map is unknown, counts for
 * nothing. */
void balance_rows_add(struct database *database, const struct round_result *result);
