/* Finds those who hold others up by doing nothing: in a quick match, or as a lobby's owner. Owned
 * by the main loop. */
#pragma once

#include "shardd/social/talk.h"

struct idle_watch {
    struct talk *talk;
    int64_t due_ms;
};

/* For anything that they did themselves, other than an order to their vehicle. */
void idle_note_stir(struct player *player);

/* Returns when it next needs to. */
int64_t idle_advance(struct idle_watch *watch);
