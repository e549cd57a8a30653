/* Gathers one of the player's replays from the shard, part by part. */
#pragma once

#include "base/buffer.h"
#include "proto/message.h"

enum replay_fetch_state {
    REPLAY_FETCH_NONE,
    REPLAY_FETCH_DUE,
    REPLAY_FETCH_ASKED,
    REPLAY_FETCH_WHOLE
};

/* A zeroed one is idle. */
struct replay_fetch {
    enum replay_fetch_state state;
    struct ask_replay next;
    int64_t due_ms;
    int32_t size;
    struct buffer bytes;
};

void replay_fetch_begin(struct replay_fetch *fetch, const struct match_id *id);
void replay_fetch_clear(struct replay_fetch *fetch);

/* Ignores a part that it isn't waiting for. */
void replay_fetch_take_part(struct replay_fetch *fetch, const struct replay_part *part,
                            int64_t now_ms);
