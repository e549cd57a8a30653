/* The shard's figures in Prometheus's text format, and its health. */
#pragma once

#include <stdio.h>

#include "shardd/shard/shard.h"

void metrics_print(FILE *out, const struct shard *shard);

/* Whether a player could log in, play and have the result saved. If not, the error says why. */
bool metrics_check_health(const struct shard *shard, struct error *error);
