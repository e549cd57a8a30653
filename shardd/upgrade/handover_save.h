/* Writes a frozen shard's whole state, for a new binary to go on from. It is written field by
 * field, so the two may lay their structs out differently. It holds the connections' keys, and so
 * must never reach a disk. */
#pragma once

#include "base/buffer.h"
#include "shardd/shard/shard.h"

bool handover_save(struct shard *shard, struct buffer *state, struct error *error);
