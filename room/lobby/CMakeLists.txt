hulldown_library(lobby
    SOURCES bot_name.c crew.c lobby.c lobby_members.c lobby_owner.c lobby_state.c party_room.c
            party_seats.c pledges.c policy.c seating.c teams.c
    USES base proto catalog room_settings)
