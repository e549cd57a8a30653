/* What must hold however the cluster has failed. Each function fails the test if it doesn't. */
#pragma once

#include "tests/sim/cluster_storm/community.h"

/* At any moment: whoever is online has their own name's account. */
void invariants_check_players(const struct community *community);

/* Once the logs are level and the outboxes empty. */
void invariants_check_databases(struct community *community);
