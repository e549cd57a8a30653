/* What a player means to do once logged in. */
#pragma once

enum intent {
    INTENT_NONE,
    INTENT_QUICK,
    INTENT_ROOM,
    INTENT_PRACTICE,
    INTENT_WATCH,
    INTENT_JOIN, /* a player, wherever they are */
    INTENT_WAR,
    INTENT_REPLAY,
};
