/* Says in chat how the map has changed: to everyone as it happens, and to each who comes back.
 * Owned by the main loop. */
#pragma once

#include "shardd/social/talk.h"

struct bulletins {
    struct talk *talk;
    struct war *war;

    /* What everyone has been told of. */
    uint32_t version;
    char campaign[CAMPAIGN_KEY_SIZE];
    struct war_map map;
};

void bulletins_advance(struct bulletins *bulletins);

/* For one who has just logged in, and was last here at that time. */
void bulletins_greet(struct bulletins *bulletins, const struct player *player, int64_t last_seen_s);
