#include "room/match/outcome/standing.h"

#include <string.h>

#include "base/memory.h"

enum {
    MOST = INT32_MAX / 2 /* so that counting on can't overflow */
};

struct match_standing *standing_copy(const struct match_standing *standing)
{
    size_t size = standing_size(standing->member_count);
    return memcpy(memory_new(1, size), standing, size);
}

void standing_visit_feats(struct codec *codec, void *record)
{
    struct feats *feats = record;
    CODEC_RANGE(codec, feats->damage, 0, MOST);
    CODEC_RANGE(codec, feats->shots, 0, MOST);
    CODEC_RANGE(codec, feats->hits, 0, MOST);
    CODEC_RANGE(codec, feats->zones, 0, MOST);
}

static void visit_member(struct codec *codec, void *record)
{
    struct member_standing *member = record;
    CODEC_ANY(codec, member->id);
    codec_record(codec, &member->score, message_visit_score_line);
    codec_record(codec, &member->feats, standing_visit_feats);
}

void standing_visit(struct codec *codec, void *record)
{
    struct match_standing **pointer = record;
    struct match_standing *standing = *pointer;
    int32_t round = (int32_t)codec_between(codec, standing != NULL ? standing->round : 0, 0, MOST);
    if (round == 0 || codec->failed || (standing == NULL && !codec_is_reading(codec))) {
        return;
    }

    int32_t count = (int32_t)codec_between(codec, standing != NULL ? standing->member_count : 0, 0,
                                           MAX_ROOM_MEMBERS);
    if (standing == NULL) {
        count = codec->failed ? 0 : count;
        standing = *pointer = memory_new(1, standing_size(count));
        standing->round = round;
        standing->member_count = count;
    }
    codec_fail_if(codec, count != standing->member_count);

    CODEC_BYTES(codec, standing->match_id);
    CODEC_RANGE(codec, standing->started_s, 0, INT64_MAX / 2);
    CODEC_ANY(codec, standing->map_seed);
    CODEC_RANGE(codec, standing->side_wins.first, 0, MOST);
    CODEC_RANGE(codec, standing->side_wins.second, 0, MOST);
    for (int i = 0; i < standing->member_count; i++) {
        codec_record(codec, &standing->members[i], visit_member);
    }
}
