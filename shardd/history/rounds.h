/* Takes the results of rounds to the store, and tells their players once they are on disk. */
#pragma once

#include "shardd/players/player.h"
#include "shardd/rooms/room.h"

/* Owned by the main loop. */
struct rounds {
    struct context *context;
    struct store *store;
    struct rooms *rooms;
    int unsaved;
};

/* Something to commit together with a round, or not at all. It begins an allocation. */
struct rider {
    void (*write)(const struct rider *rider, struct database *database);
};

/* Takes the result and the rider over, and returns whether there was a round to save. The rider may
 * be NULL. */
bool rounds_save(struct rounds *rounds, const struct room *room, struct round_result *result,
                 struct rider *rider);

/* False while so many wait that no new match should start. */
bool rounds_have_capacity(const struct rounds *rounds);
