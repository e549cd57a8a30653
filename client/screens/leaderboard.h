/* The shard's best players. */
#pragma once

#include "client/ui/app.h"

extern const struct screen_type screen_leaderboard;
