/* What each player is doing, as the match thread publishes it for the main loop to find the idle.
 */
#pragma once

#include "room/lobby/lobby_state.h"

struct match;

struct activity {
    uint32_t orders; /* rises with each order that the person gave */
    bool is_in_play; /* alive in a round's play phase, not sunk, waiting, frozen or paused */
};

/* For the thread that owns the match. */
void activity_publish(struct match *match);

/* For any thread. */
bool activity_read(const struct match *match, member_id id, struct activity *activity);
