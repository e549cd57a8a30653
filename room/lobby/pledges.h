/* The places in a lobby for people who must play on a certain side. */
#pragma once

#include "room/lobby/lobby_state.h"

/* The people who have pledged themselves to each side. */
struct side_pair pledges_count(const struct lobby *lobby);

/* Whether that side has a vehicle without people or, for one of a party, a seat beside a mate. */
bool pledges_have_place(const struct lobby *lobby, int side, struct party_tie party);

/* False unless both are members. */
bool pledges_are_opposed(const struct lobby *lobby, member_id one, member_id other);

/* The side that a mate has pledged themselves to, or NO_SIDE. */
int pledges_side_of_party(const struct lobby *lobby, struct party_tie party);

static inline int32_t side_pair_at(struct side_pair pair, int side)
{
    return side == 0 ? pair.first : pair.second;
}
