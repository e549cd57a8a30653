/* What players and admins do, at whichever shard they happen to reach. */
#pragma once

#include "tests/sim/cluster_storm/community.h"

/* Each player whose time has come does one thing. */
void people_play(struct community *community);

/* An admin gives one command. */
void people_moderate(struct community *community);
