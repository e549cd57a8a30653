/* What the shard stores about the player, and how to get or erase it. */
#pragma once

#include "client/ui/app.h"

extern const struct screen_type screen_privacy;

/* Saves an export once it has arrived whole. */
void privacy_follow(struct app *app);
