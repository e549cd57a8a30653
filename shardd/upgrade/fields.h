/* The records of a handover. To keep upgrades from released versions working: add fields only at
 * the end of a visitor, let zero mean "as before", and never reuse a record's number. */
#pragma once

#include "proto/encoding/record.h"
#include "shardd/rooms/room.h"
#include "shardd/sessions/session.h"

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

struct handed_setting {
    char key[CODE_SIZE];
    char value[SETTING_TEXT_SIZE];
};

/* Each with a zero byte after it. */
struct handed_asset {
    struct buffer name;
    struct buffer text;
};

/* Catalogs are numbered from 1 as they come, and 0 is none. */
struct handed_room {
    struct room *room;
    int catalog;
};

struct handed_player {
    struct player *player;
    bool watches;
    bool in_hall;
};

struct handed_session {
    struct session *session;
    int catalog;
};

codec_visitor fields_of_shard, fields_of_setting, fields_of_asset, fields_of_room, fields_of_member,
    fields_of_player, fields_of_session;
