/* What must hold of the war however the cluster has failed. */
#pragma once

#include "tests/sim/cluster_storm/community.h"

/* Once the logs are level and the outboxes empty: each shard shows the same war, and it is the one
 * that its log gives. */
void war_invariants_check(const struct community *community);
