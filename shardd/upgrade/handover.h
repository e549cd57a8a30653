/* A running shard's whole state, for a new binary to go on from. It is written field by field, so
 * the two may lay their structs out differently. It holds the connections' keys, and so must never
 * reach a disk. */
#pragma once

#include "base/buffer.h"
#include "shardd/shard/shard.h"

/* Pauses the matches, and finishes whatever is under way between the threads. Until the thaw, the
 * caller must not advance the shard or give it datagrams, and then nothing is sealed. It thaws by
 * itself when it fails. */
bool handover_freeze(struct shard *shard, struct error *error);
void handover_thaw(struct shard *shard);

/* Of a frozen shard. */
bool handover_save(struct shard *shard, struct buffer *state, struct error *error);

/* Into a new shard, which is then frozen. It is left empty when this fails. */
bool handover_load(struct shard *shard, const uint8_t *state, size_t size, struct error *error);

/* Empties a frozen shard without a word to anyone, as an exec would. */
void handover_abandon(struct shard *shard);
