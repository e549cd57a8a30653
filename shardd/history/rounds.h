/* Takes the results of rounds to the store, and tells their players once they are on disk. */
#pragma once

#include "shardd/players/player.h"

/* Owned by the main loop. */
struct rounds {
    struct context *context;
    struct store *store;
    const struct players *players;
    int unsaved;
};

/* Takes the result over. */
void rounds_save(struct rounds *rounds, struct round_result *result);

/* False while so many wait that no new match should start. */
bool rounds_have_capacity(const struct rounds *rounds);
