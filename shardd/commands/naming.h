/* Whom a chat command names. A name may have blanks in it and no quotes, so the first word, the
 * first two and so on are each a reading, and it takes the only one that is a player's name. */
#pragma once

#include "shardd/people/people_state.h"

struct naming {
    struct named named;
    struct player_record record;
    size_t length;      /* of the arguments, up to what follows the name */
    struct error error; /* in words for the player */
};

/* On the store thread. With `is_whole`, nothing follows the name. */
bool naming_resolve(struct naming *naming, struct database *database, const char *arguments,
                    bool is_whole);
