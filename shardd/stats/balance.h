/* How often each vehicle, map and faction wins. */
#pragma once

#include "shardd/records/period.h"
#include "shardd/store/sql.h"

/* [{kind, name, rounds, win_share, margin, sample}]: vehicles, maps and then factions, each by
 * name. The share is of `sample`, from 0 to 1, and is 95% sure to within `margin`. Both are null
 * without a sample. A period with an empty key is all time. */
json_t *balance_table(struct database *database, const struct period *period);
