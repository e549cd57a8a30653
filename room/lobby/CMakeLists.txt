hulldown_library(lobby
    SOURCES bot_name.c lobby.c
    USES base proto catalog)
