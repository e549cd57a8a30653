/* What a simulated player notes of its snapshots, and of how well it predicted them. */
#pragma once

#include "tests/bench/load/crowd.h"

/* For a load client's link, after each snapshot. */
void measure_snapshot(struct link *link);

/* Does what a screen would: predicts a frame, and remembers the first guess at each tick. */
void measure_frame(struct load_client *load_client);
