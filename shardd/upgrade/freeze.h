/* Brings a shard to rest for a handover, and sets it going again. */
#pragma once

#include "shardd/shard/shard.h"

/* Pauses the matches, and finishes whatever is under way between the threads. Until the thaw, the
 * caller must not advance the shard or give it datagrams, and then nothing is sealed. It thaws by
 * itself when it fails. */
bool freeze_shard(struct shard *shard, struct error *error);
void freeze_thaw(struct shard *shard);

/* Empties a frozen shard without a word to anyone, as an exec would. */
void freeze_abandon(struct shard *shard);

/* Only the first step of a freeze: takes every match off its thread. */
void freeze_stop_matches(struct shard *shard);
