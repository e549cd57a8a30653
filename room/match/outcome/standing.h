/* Where a match stands as a round begins: all that another process needs, beside the room, to go on
 * from there. */
#pragma once

#include "proto/encoding/codec.h"
#include "proto/message.h"
#include "room/lobby/lobby_state.h"
#include "room/match/outcome/result.h"

/* What awards are given for, over the whole match. */
struct feats {
    int32_t damage;
    int32_t shots;
    int32_t hits;
    int32_t zones;
};

struct member_standing {
    member_id id;
    struct score_line score;
    struct feats feats;
};

/* It is kept and mailed without the members beyond its count. */
struct match_standing {
    uint8_t match_id[MATCH_ID_SIZE];
    int64_t started_s;
    int32_t round; /* the one to play, from 1; or 0 once the match is over */
    uint32_t map_seed;
    struct side_pair side_wins;
    int32_t member_count;
    struct member_standing members[];
};

static inline size_t standing_size(int member_count)
{
    return sizeof(struct match_standing) + (size_t)member_count * sizeof(struct member_standing);
}

/* To be freed. */
struct match_standing *standing_copy(const struct match_standing *standing);

/* The first takes the address of a pointer, which is NULL for none, and before reading. */
codec_visitor standing_visit, standing_visit_feats;
