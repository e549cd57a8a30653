/* What goes wrong with Redis, its links and the shards. */
#pragma once

#include "tests/sim/cluster_storm/community.h"

void faults_strike(struct community *community);

/* One shard goes, or loses Redis, for longer than the others keep their logs whole. */
void faults_begin_absence(struct community *community);
void faults_clear(struct community *community);
