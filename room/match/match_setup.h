/* What a match is started with, which never changes while it runs. */
#pragma once

#include "base/queue.h"
#include "proto/message.h"
#include "room/catalog/asset.h"
#include "room/match/meters.h"
#include "room/match/outcome/result.h"

/* The skills of a battle's fillers, for as long as only one side has people. */
struct garrison {
    bool is_posted;
    int skills[TEAM_SIDES]; /* of the side that has none */
    int allies;             /* the least, of the other */
};

struct match_setup {
    const struct ruleset *rules;
    const struct asset_set *assets; /* for its replay, or NULL to record none */
    struct room_settings settings;
    bool open; /* quick play: bots fill the empty vehicles, and latecomers relieve them */
    struct garrison garrison;
    int max_rewind_ms;
    uint8_t id[MATCH_ID_SIZE];
    uint32_t map_seed;
    uint64_t secret_seed;
    int64_t started_s;
    int64_t lost_s;       /* since then, that its ticks don't count because the shard was down */
    struct queue *outbox; /* for its mail to the main loop */
    struct match_meters *meters;
    void *room; /* the main loop's pointer, which the match never dereferences */
};
