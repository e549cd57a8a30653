#include "room/lobby/policy.h"

const struct room_policy room_policies[ROOM_KINDS] = {
    [ROOM_OWNED] = {.has_owner = true},
    [ROOM_QUICK] = {.starts_by_itself = true, .seats_everyone = true, .has_fillers = true},
    [ROOM_BATTLE] = {.starts_by_itself = true,
                     .seats_everyone = true,
                     .has_fillers = true,
                     .follows_front = true},
    [ROOM_STANDING] = {.is_standing = true},
    [ROOM_STANDING_WITH_BOTS] = {.has_fillers = true, .is_standing = true},
};
