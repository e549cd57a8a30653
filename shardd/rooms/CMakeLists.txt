hulldown_library(shard_rooms
    SOURCES asset_reload.c catalogs.c door.c entrance.c listing.c members.c password.c quick_play.c room.c
            room_chat.c room_handover.c room_match.c room_timers.c room_view.c seating.c
            match_admission.c spectators.c
    USES shard_players)
