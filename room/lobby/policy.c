#include "room/lobby/policy.h"

const struct room_policy room_policies[ROOM_KINDS] = {
    [ROOM_OWNED] = {.has_owner = true},
    [ROOM_QUICK] = {.takes_quick_play = true,
                    .starts_by_itself = true,
                    .follows_settings = true,
                    .admits_latecomers = true},
};
