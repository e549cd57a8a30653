/* Takes players' reports, tells the moderators of new ones, and the reporters of resolved ones.
 * Owned by the main loop. */
#pragma once

#include "shardd/people/people_state.h"

struct report_desk {
    struct store *store;
    struct talk *talk;
    int64_t announced_id; /* of the latest that the moderators have heard of */
};

/* It answers the reporter once the store has. */
void report_desk_file(struct report_desk *desk, struct player *reporter, const struct named *target,
                      const char *reason);

/* After reports may have been added, here or on another shard. */
void report_desk_announce(struct report_desk *desk);

/* If that account's player is here, tells them of their reports that have been resolved. */
void report_desk_tell_outcomes(struct report_desk *desk, int64_t account);

/* The same, and tells a moderator how many are open. */
void report_desk_greet(struct report_desk *desk, const struct player *player);
