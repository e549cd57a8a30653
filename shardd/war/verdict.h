/* What a round's result means for the war. */
#pragma once

#include "room/match/outcome/result.h"
#include "shardd/records/war/move_record.h"

/* Fills in who won, whether only against bots, and who earns merit. False if it doesn't count. */
bool verdict_reach(const struct round_result *result, const struct campaign *campaign,
                   struct move_record *record);
