/* Makes a replay that a crash has cut short ready to be continued. */
#pragma once

#include "room/match/outcome/standing.h"
#include "shardd/store/sql.h"

struct replay_end {
    int64_t size; /* 0 if nothing of it is left, so that it begins afresh */
    int32_t tick;
};

/* Cuts it after its last whole record, and before the end of any round that wasn't saved. False if
 * it can't be cut. */
bool replay_repair(struct database *database, const struct match_standing *standing,
                   struct replay_end *end);
