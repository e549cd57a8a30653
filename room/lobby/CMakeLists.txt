hulldown_library(lobby
    SOURCES bot_name.c chat.c lobby.c
    USES base proto catalog)
