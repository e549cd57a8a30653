/* The records of a handover, which each floor writes and reads for its own table. To keep upgrades
 * from released versions working: add fields only at the end of a visitor, let zero mean "as
 * before", and never reuse a record's number. */
#pragma once

#include "base/memory.h"
#include "proto/encoding/record.h"

enum {
    HANDOVER_VERSION = 1,
    MAX_HANDED_CATALOGS = 1024
};

/* In this order. A chat line, member, match or player belongs to the room before it, or else to the
 * shard screen. A session belongs to the player before it, if there is one, and a viewer to the
 * session. */
enum handover_record {
    HANDOVER_SHARD = 1,
    HANDOVER_SETTING,
    HANDOVER_ACCEPTOR,
    HANDOVER_ASSET,
    HANDOVER_CATALOG, /* of the assets since the last */
    HANDOVER_ROOM,
    HANDOVER_MEMBER,
    HANDOVER_CHAT,
    HANDOVER_MATCH,
    HANDOVER_PLAYER,
    HANDOVER_SESSION,
    HANDOVER_VIEWER,
    HANDOVER_END,

    /* These were added later, and come before the end too. */
    HANDOVER_RELATION, /* of the player before it */
    HANDOVER_PARTY,
    HANDOVER_VOTE,
};

/* Visits a growing array, as in base/array.h. One that is read must be empty. */
#define HANDOVER_ARRAY(codec, array, most, visit)                                   \
    ((array)->all = handover_visit_array(codec, (array)->all, sizeof *(array)->all, \
                                         &(array)->count, most, visit))

static inline void *handover_visit_array(struct codec *codec, void *all, size_t item_size,
                                         int32_t *count, int32_t most, codec_visitor *visit)
{
    codec_number(codec, count, 0, most);
    if (codec_is_reading(codec)) {
        *count = codec->failed ? 0 : *count;
        all = *count > 0 ? memory_new((size_t)*count, item_size) : NULL;
    }
    for (int32_t i = 0; i < *count; i++) {
        codec_record(codec, (char *)all + (size_t)i * item_size, visit);
    }
    return all;
}
