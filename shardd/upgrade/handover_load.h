/* Builds a shard from a handover, checking each part against the others. */
#pragma once

#include "shardd/shard/shard.h"

/* Into a new shard, which is then frozen. It is left empty when this fails. */
bool handover_load(struct shard *shard, const uint8_t *state, size_t size, struct error *error);
