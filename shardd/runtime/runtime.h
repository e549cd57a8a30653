/* Makes a shard and runs it, without an event loop: the caller hands it datagrams and the time, and
 * it says when it next needs to run. */
#pragma once

#include "shardd/shard/shard.h"

/* All of it must outlive the shard, but for the settings and the key, which are copied. */
struct shard_setup {
    struct host *host;
    struct controls *controls;
    const struct settings *settings;
    const struct catalog *catalog;
    struct store *store; /* which must not have started */
    const struct key_pair *key;
};

struct shard *runtime_new_shard(const struct shard_setup *setup, struct error *error);

/* Once no match is running. */
void runtime_free_shard(struct shard *shard);

void runtime_receive(struct shard *shard, struct datagram *datagram);

/* Reads mail and finished jobs, does what is due, and returns when it next needs to. Call it also
 * after datagrams, and when the rooms' mail or the store wakes. */
int64_t runtime_advance(struct shard *shard, int64_t now_ms);

/* Only the first step of that. */
void runtime_read_queues(struct shard *shard);
