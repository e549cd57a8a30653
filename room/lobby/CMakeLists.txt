hulldown_library(lobby
    SOURCES bot_name.c crew.c lobby.c
    USES base proto catalog room_settings)
