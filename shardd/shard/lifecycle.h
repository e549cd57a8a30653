/* Draining, stopping and starting a shard. */
#pragma once

#include "shardd/shard/shard.h"

/* Lets the matches finish, admits nobody new, and then exits. */
void lifecycle_drain(struct shard *shard);

/* Ends the matches, tells the players, and then closes the game port. */
void lifecycle_stop(struct shard *shard);

/* Opens a stopped shard, or calls a drain off. */
bool lifecycle_start(struct shard *shard, struct error *error);

/* Returns when it next needs to. */
int64_t lifecycle_advance(struct shard *shard);
