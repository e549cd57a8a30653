/* Which vehicle of a running match has a place for someone. It changes nothing. */
#pragma once

#include "room/match/match_state.h"

/* Who is in one vehicle, or on one side. */
struct company {
    int people;
    int bots;
    int mates; /* of the people, those in the party that was asked about */
    int64_t rating_hundredths;
};

struct company vacancy_crew_at(const struct match *match, int point);
bool vacancy_has_free_seat(const struct match *match, const struct world *world, int point);

/* A vehicle without people, or one of their mates'. It is on the side of their pledge; or on the
 * mates' if that has a place, and else on `side`, where NO_SIDE leaves that open. NO_POINT if they
 * must wait for the next round. */
int vacancy_for_entrant(const struct match *match, const struct world *world,
                        const struct entrant *entrant, int side, bool must_live);

/* For one who wants a vehicle of their own. NO_POINT if there is none, or if the only ones would
 * part them from their party. */
int vacancy_for_climber(const struct match *match, const struct world *world,
                        const struct match_player *player);
