/* The player's recent matches, each to be played again. */
#pragma once

#include "client/ui/app.h"

extern const struct screen_type screen_replays;

/* Opens a replay once it has arrived whole. */
void replays_follow(struct app *app);
