/* How simulated players get from the shard screen to a match. */
#pragma once

#include "tests/bench/load/crowd.h"

void gathering_find_room(struct load_client *load_client);

/* Returns whether it has its seat. */
bool gathering_join_crew(struct load_client *load_client);

/* An owner starts the match instead, once the others are ready. */
void gathering_get_ready(struct load_client *load_client);
