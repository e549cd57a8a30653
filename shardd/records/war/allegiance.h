/* Which side each player fights for. */
#pragma once

#include "shardd/records/war/season_id.h"
#include "shardd/store/sql.h"

/* It holds only for that season. Zeros for one who has never fought. */
struct war_allegiance {
    struct season_id season;
    int32_t side;
    int64_t fought_s;
};

struct war_allegiance allegiance_read(struct database *database, int64_t account);
void allegiance_write(struct database *database, int64_t account,
                      const struct war_allegiance *allegiance);

/* Those of a side who have fought since then. */
int32_t allegiance_count(struct database *database, const struct season_id *season, int side,
                         int64_t since_s);
