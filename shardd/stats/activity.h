/* How many came, hour by hour or day by day. */
#pragma once

#include "shardd/records/period.h"
#include "shardd/store/sql.h"

/* [{start, players, newcomers, peak, matches, back_after_day, back_after_week, day_return,
 * week_return}], oldest first: a day by the hour, and a longer period by the day, up to now. The
 * last two are shares of `newcomers`, from 0 to 1, and the two before them are the counts. Whatever
 * is unknown, or too early to tell, is null. */
json_t *activity_table(struct database *database, const struct period *period, int64_t now_s);
