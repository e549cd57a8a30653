hulldown_library(lobby
    SOURCES bot_name.c crew.c lobby.c lobby_state.c policy.c teams.c
    USES base proto catalog room_settings)
