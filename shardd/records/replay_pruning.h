/* Removes the oldest replays until the rest are within the limits, but none that an open report
 * cites. It works in short slices, since logins wait for the store thread too. */
#pragma once

#include "shardd/store/store.h"

struct replay_pruning *replay_pruning_new(int64_t most_bytes, int64_t most_age_s);
void replay_pruning_free(struct replay_pruning *pruning);

/* One slice, as a job's `run`. */
enum job_progress replay_pruning_run(struct replay_pruning *pruning, struct database *database,
                                     bool writable);

bool replay_pruning_is_done(const struct replay_pruning *pruning);
int replay_pruning_count_kept(const struct replay_pruning *pruning);
