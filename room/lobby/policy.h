/* What differs between the kinds of room. A new kind is a row. */
#pragma once

#include <stdbool.h>

enum room_kind {
    ROOM_OWNED,
    ROOM_QUICK,
    ROOM_KINDS
};

struct room_policy {
    bool has_owner;         /* who opened it, and chooses its rules */
    bool takes_quick_play;  /* strangers are sent there */
    bool starts_by_itself;  /* after `quick_wait`, and again after each match */
    bool follows_settings;  /* each match has the shard's defaults of that moment */
    bool admits_latecomers; /* to a running match, in which bots fill the empty seats */
};

extern const struct room_policy room_policies[ROOM_KINDS];
