/* How often each vehicle, map and faction wins. */
#pragma once

#include "shardd/records/period.h"
#include "shardd/store/sql.h"

enum {
    BALANCE_MIN_SAMPLE = 30 /* for a share to be judged */
};

/* [{kind, name, rounds, win_share, margin, sample}]: vehicles, maps and then factions, each by
 * name. The share is of `sample`, from 0 to 1, and is 95% sure to within `margin`. Both are null
 * without a sample. A period with an empty key is all time. */
json_t *balance_table(struct database *database, const struct period *period);

/* A round at sea gives everyone the same vehicle, so that one's share says nothing about it. */
bool balance_is_at_sea(const json_t *row);
bool balance_is_telling(const json_t *row);

/* What the shares of a kind are held against, from 0 to 1; NAN if too few of them are telling. */
double balance_even_share(const json_t *rows, const char *kind);
