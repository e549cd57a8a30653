/* What must hold of a shard's parties, votes and doors, whatever its players do. */
#pragma once

#include "tests/support/rig.h"

/* Between any two turns of the main loop. */
void company_check(struct shard *shard);

/* Once every client has closed: waits for the shard to empty, lets all of its waits pass, and
 * checks that it has kept nothing. */
void company_check_all_goes(struct rig *rig);

bool company_vote_has_passed(const struct vote *vote);
