/* What differs between the kinds of room. A new kind is a row. */
#pragma once

#include <stdbool.h>

enum room_kind {
    ROOM_OWNED,
    ROOM_QUICK,
    ROOM_BATTLE, /* of the war */
    ROOM_STANDING,
    ROOM_STANDING_WITH_BOTS,
    ROOM_KINDS
};

struct room_policy {
    bool has_owner;        /* who opened it, and chooses its rules */
    bool starts_by_itself; /* at first, and again after each match */
    bool seats_everyone;   /* by rating, in vehicles that nobody chooses */
    bool has_fillers;      /* bots in the empty vehicles, whose places latecomers take */
    bool follows_front;    /* it fights for one region after another, and closes with the season */
    bool is_standing;      /* an admin has opened it, and it stays when it is empty */
};

extern const struct room_policy room_policies[ROOM_KINDS];
