/* The main loop's dealings with replays: passing journals to the store, keeping within the limits,
 * and handing players their own. */
#pragma once

#include "proto/message.h"
#include "proto/refusal.h"
#include "room/match/mail.h"

struct player;
struct room;
struct shard;

/* A zeroed one is ready. */
struct replays {
    size_t bytes_waiting;
    int64_t bytes_since_pruning;
    int64_t prunes_ms;
    bool is_failing;
    bool has_files; /* for whose age even an empty shard must wake */
};

/* One match's. */
struct recording {
    int64_t size;
    bool has_stopped;
};

void replays_take_journal(struct shard *shard, struct room *room, const struct mail *mail);

/* For ASK_REPLAYS and ASK_REPLAY. */
enum refusal replays_ask(struct shard *shard, struct player *player, const struct message *message);

/* Returns when it next needs to. */
int64_t replays_advance(struct shard *shard);
