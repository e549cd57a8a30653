/* Where the few things that the lower floors report go: the sessions' and the cluster's events. */
#pragma once

#include "shardd/shard/shard.h"

void events_connect(struct shard *shard);
