/* What each player has done in each season. */
#pragma once

#include "shardd/records/war/season_id.h"
#include "shardd/store/sql.h"

struct honours {
    struct honour all[MAX_HONOURS];
    int count;
};

/* For a row of `war_moves`. One who has been erased meanwhile gets nothing. */
void merits_award(struct database *database, int64_t move, const struct season_id *season,
                  int64_t account, int side, int32_t merit);
void merits_take_back(struct database *database, int64_t move);

/* The best first. */
struct honours merits_read_best(struct database *database, const struct season_id *season);
