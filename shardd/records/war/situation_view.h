/* A war's situation as it is shown. */
#pragma once

#include "room/catalog/catalog.h"
#include "shardd/records/war/situation.h"

/* All but who is fighting where, what is left of the season, and what concerns one player. The
 * view must be zeroed. */
void situation_view_describe(const struct situation *situation, const struct catalog *catalog,
                             int64_t now_s, struct war_view *view);

/* Sets what is left of the season, which for one that has yet to begin is all of it. */
void situation_view_set_clock(struct war_view *view, int32_t season_days, int64_t now_s);
