hulldown_library(lobby
    SOURCES bot_name.c crew.c lobby.c lobby_state.c policy.c
    USES base proto catalog)
