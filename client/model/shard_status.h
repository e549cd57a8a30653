/* A probe's result, in the words of the main menu. */
#pragma once

#include "client/session/shard_probe.h"

enum {
    STATUS_WORDS_SIZE = 32
};

struct shard_status {
    char words[STATUS_WORDS_SIZE];
    char ping[STATUS_WORDS_SIZE]; /* "" unless it is up */
    bool has_people;
};

struct shard_status shard_status_of(const struct probe_result *result);
