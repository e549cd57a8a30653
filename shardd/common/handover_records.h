/* The records of a handover, which each floor writes and reads for its own table. To keep upgrades
 * from released versions working: add fields only at the end of a visitor, let zero mean "as
 * before", and never reuse a record's number. */
#pragma once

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
};
